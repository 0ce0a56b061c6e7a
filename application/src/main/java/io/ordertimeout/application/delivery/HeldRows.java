package io.ordertimeout.application.delivery;

import io.ordertimeout.application.delivery.Outbox.Claim;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The outbox rows that one dispatcher has taken on, until their outcomes are saved. For the dispatcher's thread alone. */
final class HeldRows {
    private final Outbox outbox;
    private final Duration lease;
    private final Map<Long, OutboxRow> byVersion = new HashMap<>();

    // These are kept when a save fails, so that an outage of the database does not make us send them again.
    private final List<Claim> toDelete = new ArrayList<>();
    private final List<OutboxRow> toSave = new ArrayList<>();

    HeldRows(Outbox outbox, Duration lease) {
        this.outbox = outbox;
        this.lease = lease;
    }

    Set<Long> versions() {
        return byVersion.keySet();
    }

    boolean hasSuspect() {
        return byVersion.values().stream().anyMatch(OutboxRow::isSuspect);
    }

    void hold(Claim claim) {
        byVersion.put(claim.row().version(), claim.row());
    }

    /** For a row that is gone, or another instance's. */
    void release(Claim claim) {
        byVersion.remove(claim.row().version());
    }

    void deleteLater(Claim claim) {
        toDelete.add(claim);
    }

    void saveLater(OutboxRow outcome) {
        toSave.add(outcome);
    }

    /** Returns when the soonest of the saved rows is due. */
    Optional<Instant> saveOutcomes() {
        if (!toDelete.isEmpty()) {
            outbox.delete(toDelete);
            toDelete.forEach(this::release);
            toDelete.clear();
        }
        if (toSave.isEmpty()) {
            return Optional.empty();
        }
        // A transaction that was given up may still hold its lock, and its failure must not be lost.
        Set<Long> locked = outbox.save(toSave);
        Optional<Instant> soonest = toSave.stream()
                .map(OutboxRow::dueAt)
                .filter(at -> !at.equals(OutboxRow.NEVER))
                .min(Comparator.naturalOrder());
        toSave.stream().filter(row -> !locked.contains(row.version())).forEach(row -> byVersion.remove(row.version()));
        toSave.removeIf(row -> !locked.contains(row.version()));
        return soonest;
    }

    /** Renews the leases that are half over. */
    void renew(Instant now) {
        Instant half = now.plus(lease.dividedBy(2));
        List<OutboxRow> renewed = byVersion.values().stream()
                .filter(row -> row.dueAt().isBefore(half))
                .map(row -> row.leasedUntil(now.plus(lease)))
                .toList();
        if (!renewed.isEmpty()) {
            outbox.save(renewed);
            renewed.forEach(row -> byVersion.put(row.version(), row));
        }
    }

    void giveBackAll(Instant now) {
        byVersion.values().forEach(row -> saveLater(row.givenBack(now)));
        saveOutcomes();
    }
}

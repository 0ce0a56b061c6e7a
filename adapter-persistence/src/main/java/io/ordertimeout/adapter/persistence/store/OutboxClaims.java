package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.store.SqlLockingStore.LockMode;
import io.ordertimeout.application.delivery.Outbox;
import io.ordertimeout.application.delivery.OutboxRow;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Locks, cuts and saves outbox rows, within the caller's transaction. The rows of one call are of one receiver. */
record OutboxClaims(OutboxMapper mapper) {
    /** The rows that still have their version. */
    List<OutboxRow> lockHeld(List<OutboxRow> rows, LockMode mode) {
        return rows.isEmpty()
                ? rows
                : mapper.lockHeld(rows.get(0).receiver(), keysOf(rows), versionsOf(rows, 1), mode.sql);
    }

    Set<Long> heldVersions(List<OutboxRow> rows, LockMode mode) {
        return Set.copyOf(versionsOf(lockHeld(rows, mode), 1));
    }

    /** Leases as many of the candidates as the selection allows, in their order. */
    List<OutboxRow> lease(
            List<OutboxRow> candidates, Outbox.Selection selection, Instant now, Instant leaseEnd, int tries) {
        Deque<OutboxRow> left = new ArrayDeque<>(candidates);
        List<OutboxRow> leased = new ArrayList<>();
        int room = selection.calls() * selection.listSize();
        while (room > 0 && !left.isEmpty()) {
            boolean takesSuspect = selection.takesSuspect() && leased.stream().noneMatch(OutboxRow::isSuspect);
            List<OutboxRow> whole = new ArrayList<>();
            for (OutboxRow row : lockHeld(next(left, room, takesSuspect), LockMode.SKIP_LOCKED)) {
                // Its holder may have renewed it, or saved its failure, since it was found.
                if (row.dueAt().isAfter(now) || row.dueAt().equals(OutboxRow.NEVER)) {
                    continue;
                }
                boolean suspect = row.becomesSuspect();
                int longest = suspect ? 1 : selection.listSize();
                int count = Math.min(row.eventCount(), suspect ? 1 : Math.max(1, room / longest) * longest);
                if (row.eventCount() <= longest) {
                    whole.add(row);
                    leased.add(row.claimed(leaseEnd, tries));
                } else {
                    leased.addAll(cut(row.claimed(leaseEnd, tries), row, count, longest));
                }
                room -= count;
            }
            mapper.claim(leaseEnd, tries, candidates.get(0).receiver(), keysOf(whole));
        }
        leased.sort(Comparator.comparingLong(OutboxRow::eventKey));
        return leased;
    }

    /** Locks the row, and gives each of its events a row of its own. Empty if it is locked already, or no longer held. */
    List<OutboxRow> split(OutboxRow held) {
        List<OutboxRow> locked = lockHeld(List.of(held), LockMode.SKIP_LOCKED);
        return locked.isEmpty() || held.eventCount() == 1
                ? locked
                : cut(locked.get(0), locked.get(0), held.eventCount(), 1);
    }

    /** Passes over the rows that are no longer held. Returns the versions of those that it could not save, as they are locked. */
    Set<Long> save(List<OutboxRow> rows) {
        Set<Long> held = heldVersions(rows, LockMode.SKIP_LOCKED);
        rows.stream()
                .filter(row -> held.contains(row.version()))
                .collect(Collectors.groupingBy(OutboxMapper.Outcome::of))
                .forEach((outcome, same) -> mapper.update(outcome, same.get(0).receiver(), keysOf(same)));
        return heldVersions(
                rows.stream().filter(row -> !held.contains(row.version())).toList(), LockMode.NONE);
    }

    static List<Long> keysOf(List<OutboxRow> rows) {
        return rows.stream().map(OutboxRow::eventKey).toList();
    }

    /** With the sign -1, as a handler's transaction has negated them ({@link SqlOutbox#deleteAfter}). */
    static List<Long> versionsOf(List<OutboxRow> rows, int sign) {
        return rows.stream().map(row -> sign * row.version()).toList();
    }

    /** Takes candidates until they would fill the room. */
    private static List<OutboxRow> next(Deque<OutboxRow> left, int room, boolean takesSuspect) {
        List<OutboxRow> next = new ArrayList<>();
        boolean suspectWanted = takesSuspect;
        for (int events = 0; events < room && !left.isEmpty(); ) {
            OutboxRow row = left.remove();
            if (!row.becomesSuspect() || suspectWanted) {
                next.add(row);
                events += row.becomesSuspect() ? 1 : row.eventCount();
                suspectWanted &= !row.becomesSuspect();
            }
        }
        return next;
    }

    /** Replaces a range: its first {@code count} events by pieces of {@code head}, which it returns, and the others by a part of {@code tail}. */
    private List<OutboxRow> cut(OutboxRow head, OutboxRow tail, int count, int longest) {
        List<OutboxRow> pieces = new ArrayList<>();
        for (int offset = 0; offset < count; offset += longest) {
            pieces.add(head.part(offset, Math.min(longest, count - offset)));
        }
        List<OutboxRow> all = new ArrayList<>(pieces);
        if (count < tail.eventCount()) {
            all.add(tail.part(count, tail.eventCount() - count));
        }
        mapper.delete(head.receiver(), List.of(head.eventKey()));
        mapper.insert(all);
        return pieces;
    }
}

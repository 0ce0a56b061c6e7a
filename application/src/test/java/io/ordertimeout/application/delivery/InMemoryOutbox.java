package io.ordertimeout.application.delivery;

import io.ordertimeout.domain.change.EventDetail;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.change.StoreUnavailableException;
import io.ordertimeout.domain.change.UnavailableReason;
import io.ordertimeout.domain.event.Event;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** One receiver's outbox, with a row for each event. An event's key is its position. */
final class InMemoryOutbox implements Outbox {
    /** The keys of the rows that are claimed, and have no saved outcome yet. */
    final Set<Long> out = ConcurrentHashMap.newKeySet();

    volatile boolean away;
    int transactions;
    long delivered;

    private final Clock clock;
    private final Map<Long, OutboxRow> rows = new HashMap<>();
    private final NavigableSet<OutboxRow> byDueAt =
            new TreeSet<>(Comparator.comparing(OutboxRow::dueAt).thenComparing(OutboxRow::eventKey));
    private final Random random = new Random(1);
    private long lastKey;
    private long lastVersion;

    InMemoryOutbox(Clock clock) {
        this.clock = clock;
    }

    synchronized Claim add(Instant dueAt, int unfinishedTries) {
        return claimOf(put(new OutboxRow(
                "shop", ++lastKey, 1, ++lastVersion, DeliveryStatus.PENDING, 0, unfinishedTries, dueAt, null, false)));
    }

    /** Null once it is delivered. */
    synchronized OutboxRow at(long key) {
        return rows.get(key);
    }

    @Override
    public void handOver(Collection<Receiver> receivers, Predicate<String> hasRoom, Consumer<List<Claim>> listener) {}

    @Override
    public synchronized Set<String> withDueRows(Collection<String> receivers) {
        return due().isEmpty() ? Set.of() : Set.copyOf(receivers);
    }

    @Override
    public synchronized List<Claim> claimDue(Receiver receiver, Selection selection) {
        transaction();
        List<OutboxRow> due = (selection.pick() == Pick.NEWEST ? due().descendingSet() : due())
                .stream()
                        .filter(row -> !selection.held().contains(row.version()))
                        .limit(2_000)
                        .collect(Collectors.toCollection(ArrayList::new));
        if (selection.pick() == Pick.RANDOM) {
            Collections.shuffle(due, random);
        }
        List<Claim> claims = new ArrayList<>();
        boolean takesSuspect = selection.takesSuspect();
        for (OutboxRow row : due) {
            if (claims.size() < selection.calls() * selection.listSize() && (!row.becomesSuspect() || takesSuspect)) {
                takesSuspect &= !row.becomesSuspect();
                out.add(row.eventKey());
                claims.add(claimOf(put(new OutboxRow(
                        "shop",
                        row.eventKey(),
                        1,
                        ++lastVersion,
                        row.status(),
                        row.attempts(),
                        row.unfinishedTries() + 1,
                        clock.instant().plus(receiver.lease()),
                        row.lastError(),
                        false))));
            }
        }
        return claims;
    }

    @Override
    public List<Claim> withWholeEvents(List<Claim> claims) {
        claims.forEach(claim -> out.add(claim.row().eventKey()));
        return claims;
    }

    @Override
    public List<Claim> split(List<Claim> claims) {
        return claims;
    }

    @Override
    public synchronized Set<Long> save(List<OutboxRow> saved) {
        transaction();
        for (OutboxRow row : saved) {
            if (isHeld(row)) {
                boolean renewed = row.attempts() == at(row.eventKey()).attempts()
                        && row.dueAt().isAfter(clock.instant());
                put(row);
                if (!renewed) {
                    out.remove(row.eventKey());
                }
            }
        }
        return Set.of();
    }

    @Override
    public synchronized void delete(List<Claim> claims) {
        transaction();
        claims.stream().map(Claim::row).filter(this::isHeld).forEach(row -> {
            byDueAt.remove(rows.remove(row.eventKey()));
            out.remove(row.eventKey());
            delivered++;
        });
    }

    @Override
    public boolean deleteAfter(List<Claim> claims, Runnable handler) {
        handler.run();
        delete(claims);
        return true;
    }

    private boolean isHeld(OutboxRow row) {
        return rows.containsKey(row.eventKey()) && at(row.eventKey()).version() == row.version();
    }

    private NavigableSet<OutboxRow> due() {
        return byDueAt.headSet(
                new OutboxRow("shop", Long.MAX_VALUE, 1, 0, DeliveryStatus.PENDING, 0, 0, clock.instant(), null, false),
                true);
    }

    private OutboxRow put(OutboxRow row) {
        Optional.ofNullable(rows.put(row.eventKey(), row)).ifPresent(byDueAt::remove);

        if (!row.dueAt().equals(OutboxRow.NEVER)) {
            byDueAt.add(row);
        }
        return row;
    }

    private static Claim claimOf(OutboxRow row) {
        EventDetail cancelled = new EventDetail.Plain(EventType.ORDER_CANCELLED);
        return new Claim(
                row,
                List.of(new Event.OfSubject(
                        "evt_" + row.eventKey(), row.eventKey(), Instant.EPOCH, cancelled, "o" + row.eventKey())));
    }

    private synchronized void transaction() {
        if (away) {
            throw new StoreUnavailableException(UnavailableReason.UNREACHABLE, "Connection refused", null);
        }
        transactions++;
    }

    @Override
    public <R> R inline(Collection<Receiver> receivers, BiConsumer<Receiver, Event> listener, Supplier<R> call) {
        return call.get();
    }
}

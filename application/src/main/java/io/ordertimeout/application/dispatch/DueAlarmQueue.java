package io.ordertimeout.application.dispatch;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.domain.alarm.AlarmKey;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.change.LockingStore;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The alarms that are due and not handled yet, in batches. It is bounded. Each kind queues apart and the kinds take
 * turns, so a batch waits for at most one batch of each other kind.
 */
final class DueAlarmQueue {

    /** Rows of one table that one backend has fired. */
    record Batch(AlarmKind kind, AlarmKey.Owner owner, FiredBy firedBy, List<String> ids) {

        boolean takes(AlarmKey key, FiredBy by) {
            return key.owner() == owner && by.name().equals(firedBy.name()) && !isFull();
        }

        boolean isFull() {
            return ids.size()
                    == (kind == AlarmKind.REMINDER || kind == AlarmKind.TIMER
                            ? SMALL_BATCH
                            : LockingStore.LARGEST_BATCH);
        }
    }

    /**
     * For rows that cost more, so that their turn takes no longer: a timer is read with its payload, and a reminded order
     * may need an update of its own.
     */
    private static final int SMALL_BATCH = 200;

    /**
     * A batch that is not full goes no sooner than this after the last of its kind, so a lone alarm does not wait. A
     * transaction for each alarm of a steady flow would keep the processors so busy that the shop heard of them later.
     */
    private static final long SHORTEST_GAP_NANOS = Duration.ofMillis(3).toNanos();

    private static final int CAPACITY_OF_KIND = 50_000;

    private static final class OfKind {
        final Deque<Batch> batches = new ArrayDeque<>();

        /** The batches that still have room. A backend and the sweep that fire alternately fill one batch each. */
        final List<Batch> open = new ArrayList<>();

        final AtomicInteger backlog = new AtomicInteger();

        long takenAt = System.nanoTime() - SHORTEST_GAP_NANOS;

        long nanosUntilReady() {
            return batches.size() > 1 || batches.element().isFull()
                    ? 0
                    : takenAt + SHORTEST_GAP_NANOS - System.nanoTime();
        }
    }

    private final Map<AlarmKind, OfKind> queues = new EnumMap<>(AlarmKind.class);

    /** The kinds that have a batch waiting, in the order of their turns. */
    private final Deque<OfKind> turns = new ArrayDeque<>();

    DueAlarmQueue() {
        Stream.of(AlarmKind.values()).forEach(kind -> queues.put(kind, new OfKind()));
    }

    synchronized void add(AlarmKind kind, List<AlarmKey> keys, FiredBy firedBy) {
        AtomicInteger backlog = queueOf(kind).backlog;
        int taken = Math.max(0, Math.min(keys.size(), CAPACITY_OF_KIND - backlog.get()));
        backlog.addAndGet(taken);
        for (AlarmKey key : keys.subList(0, taken)) {
            batchFor(kind, key, firedBy).ids().add(key.id());
        }
    }

    /** The next batch that is ready, if there is one. It stays part of the backlog until it is {@link #done}. */
    @SuppressWarnings("ReferenceEquality") // This very batch is closed; comparing contents would be slow.
    synchronized @Nullable Batch poll() {
        OfKind queue = turns.stream()
                .filter(each -> each.nanosUntilReady() <= 0)
                .findFirst()
                .orElse(null);
        if (queue == null) {
            return null;
        }
        turns.remove(queue);
        queue.takenAt = System.nanoTime();
        Batch next = queue.batches.remove();
        queue.open.removeIf(batch -> batch == next);
        if (!queue.batches.isEmpty()) {
            turns.add(queue);
        }
        return next;
    }

    /** Empty if no batch waits. */
    synchronized Optional<Duration> untilReady() {
        return turns.stream()
                .map(queue -> Duration.ofNanos(Math.max(0, queue.nanosUntilReady())))
                .min(Comparator.naturalOrder());
    }

    void done(Batch batch) {
        queueOf(batch.kind()).backlog.addAndGet(-batch.ids().size());
    }

    int backlog(AlarmKind kind) {
        return queueOf(kind).backlog.get();
    }

    private Batch batchFor(AlarmKind kind, AlarmKey key, FiredBy firedBy) {
        OfKind queue = queueOf(kind);
        for (Batch batch : queue.open) {
            if (batch.takes(key, firedBy)) {
                return batch;
            }
        }
        if (queue.batches.isEmpty()) {
            turns.add(queue);
        }
        queue.open.removeIf(Batch::isFull);
        Batch batch = new Batch(kind, key.owner(), firedBy, new ArrayList<>());
        queue.open.add(batch);
        queue.batches.add(batch);

        return batch;
    }

    private OfKind queueOf(AlarmKind kind) {
        return requireNonNull(queues.get(kind));
    }
}

package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.application.delivery.OutboxRow;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Deletes old batches of events with their deliveries. It keeps a batch while a receiver has not received one of its
 * events, and looks at it again in its next round through the feed. Not thread-safe.
 */
final class EventPurger {

    /** A receiver that no instance has had in its settings for this long has been removed, and keeps nothing. */
    private static final Duration FORGET_RECEIVER_AFTER = Duration.ofDays(7);

    private static final int BATCHES_AT_ONCE = 100;
    private static final int EVENTS_AT_ONCE = 500;

    private final Tables tables;
    private final Clock clock;

    /** How far the current round has come. */
    private long position;

    EventPurger(Tables tables, Clock clock) {
        this.tables = tables;
        this.clock = clock;
    }

    /** Says whether it deleted some, and there may be more. */
    boolean deleteSome(long cutoff) {
        List<EventBatch> next = tables.batches().after(position, BATCHES_AT_ONCE);
        List<EventBatch> old = new ArrayList<>();
        int events = 0;
        for (EventBatch batch : next) {
            if (batch.createdAt() > cutoff || events >= EVENTS_AT_ONCE) {
                break;
            }
            old.add(batch);
            events += batch.eventCount();
        }
        boolean full = old.size() == BATCHES_AT_ONCE || events >= EVENTS_AT_ONCE;
        position = full ? old.get(old.size() - 1).lastPosition() : 0;
        return !old.isEmpty() && tables.database().write(() -> deleteReceived(old)) && full;
    }

    private boolean deleteReceived(List<EventBatch> old) {
        Optional<FeedMapper.Bounds> bounds = tables.feed().tryLock();
        List<EventBatch> received = bounds.isEmpty() ? List.of() : clearOutbox(old);
        if (received.isEmpty()) {
            return false;
        }
        List<Long> ids = received.stream().map(EventBatch::id).toList();
        List<Long> positions =
                received.stream().flatMapToLong(EventBatch::positions).boxed().toList();
        tables.events().deleteBatches(ids);
        tables.batches().delete(ids);
        tables.deliveries().deleteAll(positions);
        tables.feed()
                .update(
                        bounds.get().lastPosition(),
                        Math.max(bounds.get().deletedThrough(), Collections.max(positions)));
        return true;
    }

    /** Returns the batches that no receiver waits for, and deletes the rows that removed receivers still have for them. */
    private List<EventBatch> clearOutbox(List<EventBatch> batches) {
        List<ReceiverMapper.Row> receivers = tables.receivers().all();
        List<ReceiverMapper.Row> seen = receivers.stream()
                .filter(row -> row.seenAt() > clock.millis() - FORGET_RECEIVER_AFTER.toMillis())
                .toList();
        Set<String> seenNames = seen.stream().map(ReceiverMapper.Row::name).collect(Collectors.toSet());
        long oldestCursor = seen.stream()
                .mapToLong(ReceiverMapper.Row::feedPosition)
                .filter(cursor -> cursor != ReceiverMapper.NO_CURSOR)
                .min()
                .orElse(Long.MAX_VALUE);
        List<Long> ids = batches.stream().map(EventBatch::id).toList();
        Map<Long, List<OutboxRow>> rows = tables
                .outbox()
                .between(
                        receivers.stream().map(ReceiverMapper.Row::name).toList(),
                        EventBatch.keyOf(Collections.min(ids), 0),
                        EventBatch.lastKeyOf(Collections.max(ids)))
                .stream()
                .collect(Collectors.groupingBy(row -> EventBatch.idOfKey(row.eventKey())));
        List<EventBatch> received = batches.stream()
                .filter(batch -> batch.lastPosition() <= oldestCursor
                        && rows.getOrDefault(batch.id(), List.of()).stream()
                                .noneMatch(row -> seenNames.contains(row.receiver())))
                .toList();
        received.stream()
                .flatMap(batch -> rows.getOrDefault(batch.id(), List.of()).stream())
                .collect(Collectors.groupingBy(
                        OutboxRow::receiver, Collectors.mapping(OutboxRow::eventKey, Collectors.toList())))
                .forEach(tables.outbox()::delete);
        return received;
    }
}

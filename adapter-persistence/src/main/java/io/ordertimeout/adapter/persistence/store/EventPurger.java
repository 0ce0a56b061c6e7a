package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.ibatis.session.SqlSession;

/**
 * Deletes old batches of events with their deliveries. It keeps a batch while a receiver has not received one of its
 * events, and looks at it again in its next round through the feed. Not thread-safe.
 */
final class EventPurger {

    /** A receiver that no instance has had in its settings for this long has been removed, and keeps nothing. */
    private static final Duration FORGET_RECEIVER_AFTER = Duration.ofDays(7);

    private static final int BATCHES_AT_ONCE = 100;
    private static final int EVENTS_AT_ONCE = 500;

    private final Database database;
    private final Clock clock;

    /** How far the current round has come. */
    private long position;

    EventPurger(Database database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    /** Says whether it deleted some, and there may be more. */
    boolean deleteSome(long cutoff) {
        List<EventBatch> next = database.read(
                session -> session.getMapper(EventBatchMapper.class).after(position, BATCHES_AT_ONCE));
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
        return !old.isEmpty() && database.write(session -> deleteReceived(session, old)) && full;
    }

    private boolean deleteReceived(SqlSession session, List<EventBatch> old) {
        FeedMapper feed = session.getMapper(FeedMapper.class);
        Optional<FeedMapper.Bounds> bounds = feed.tryLock();
        List<EventBatch> received = bounds.isEmpty() ? List.of() : clearOutbox(session, old);
        if (received.isEmpty()) {
            return false;
        }
        List<Long> ids = received.stream().map(EventBatch::id).toList();
        List<Long> positions =
                received.stream().flatMapToLong(EventBatch::positions).boxed().toList();
        session.getMapper(EventMapper.class).deleteBatches(ids);
        session.getMapper(EventBatchMapper.class).delete(ids);
        database.chunks(positions).forEach(session.getMapper(RetentionMapper.class)::deleteDeliveries);
        feed.update(bounds.get().lastPosition(), Math.max(bounds.get().deletedThrough(), Collections.max(positions)));
        return true;
    }

    /** Returns the batches that no receiver waits for, and deletes the rows that removed receivers still have for them. */
    private List<EventBatch> clearOutbox(SqlSession session, List<EventBatch> batches) {
        OutboxMapper outbox = session.getMapper(OutboxMapper.class);
        List<ReceiverMapper.Row> receivers =
                session.getMapper(ReceiverMapper.class).all();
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
        Map<Long, List<StoredOutboxRow>> rows =
                database.chunks(receivers.stream().map(ReceiverMapper.Row::name).toList()).stream()
                        .flatMap(names -> outbox
                                .between(
                                        names,
                                        EventBatch.keyOf(Collections.min(ids), 0),
                                        EventBatch.keyOf(Collections.max(ids) + 1, -1))
                                .stream())
                        .collect(Collectors.groupingBy(row -> EventBatch.idOfKey(row.eventKey())));
        List<EventBatch> received = batches.stream()
                .filter(batch -> batch.lastPosition() <= oldestCursor
                        && rows.getOrDefault(batch.id(), List.of()).stream()
                                .noneMatch(row -> seenNames.contains(row.receiver())))
                .toList();
        received.stream()
                .flatMap(batch -> rows.getOrDefault(batch.id(), List.of()).stream())
                .collect(Collectors.groupingBy(
                        StoredOutboxRow::receiver, Collectors.mapping(StoredOutboxRow::eventKey, Collectors.toList())))
                .forEach((receiver, keys) -> database.chunks(keys).forEach(chunk -> outbox.delete(receiver, chunk)));
        return received;
    }
}

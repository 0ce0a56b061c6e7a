package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.dialect.Chunks;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.domain.event.EventFilter;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.ibatis.session.SqlSession;

/** Goes through the feed, a page at a time, and gives a receiver outbox rows for the events that it never got. */
record MissedEvents(Database database, SqlEventStore events, Clock clock) {
    private static final int EVENTS_AT_ONCE = 999;
    private static final List<DeliveryStatus> FAILED = List.of(DeliveryStatus.RETRYING, DeliveryStatus.DEAD);

    /** For the events after a position that pass the filter and are no older than {@code since}. Returns how many rows it added. */
    long add(String receiver, EventFilter filter, long after, long since) {
        return run(receiver, filter, after, since, false);
    }

    /** The same for one page, of any age. Returns the position that it has reached, or nothing at the end of the feed. */
    OptionalLong addPage(String receiver, EventFilter filter, long after) {
        long end = events.numberWaiting();
        BatchFinder.Slice page = pageOf(filter, after, end, Long.MIN_VALUE);
        queue(receiver, page, false);
        return page.through() < end ? OptionalLong.of(page.through()) : OptionalLong.empty();
    }

    /** The same, where deliveries that have failed or were discarded are sent again too. */
    long replay(String receiver, EventFilter filter, long since) {
        return run(receiver, filter, 0, since, true);
    }

    private long run(String receiver, EventFilter filter, long after, long since, boolean replays) {
        long end = events.numberWaiting();
        long queued = 0;
        for (long position = after; position < end; ) {
            BatchFinder.Slice page = pageOf(filter, position, end, since);
            queued += queue(receiver, page, replays);
            position = page.through();
        }
        return queued;
    }

    private BatchFinder.Slice pageOf(EventFilter filter, long after, long end, long since) {
        return database.read(
                session -> new BatchFinder(database, session).slice(after, end, filter, since, EVENTS_AT_ONCE));
    }

    private int queue(String receiver, BatchFinder.Slice page, boolean replays) {
        return page.parts().isEmpty()
                ? 0
                : database.writeWaitingForLocks(session -> queue(session, receiver, page.parts(), replays));
    }

    private int queue(SqlSession session, String receiver, List<BatchPart> parts, boolean replays) {
        // Keeps retention from deleting an event as it gets its row, and a second replay from adding the same one.
        session.getMapper(FeedMapper.class).lock();
        OutboxMapper outbox = session.getMapper(OutboxMapper.class);
        DeliveryMapper deliveries = session.getMapper(DeliveryMapper.class);
        ReceiverMapper.Row registered = session.getMapper(ReceiverMapper.class).all().stream()
                .filter(row -> row.name().equals(receiver))
                .findFirst()
                .orElse(null);
        Map<Long, EventBatch> batches = new BatchFinder(database, session)
                .ofKeys(parts.stream()
                        .map(part -> EventBatch.keyOf(part.batch().id(), 0))
                        .toList());
        if (registered == null || batches.isEmpty()) {
            return 0;
        }
        // The outbox is read first, so a delivery that ends in between is seen in one table or the other.
        Set<Long> open = outbox
                .between(
                        List.of(receiver),
                        EventBatch.keyOf(Collections.min(batches.keySet()), 0),
                        EventBatch.keyOf(Collections.max(batches.keySet()) + 1, -1))
                .stream()
                .flatMap(row -> OutboxClaims.eachKey(row.toRow()))
                .collect(Collectors.toSet());
        Map<Long, DeliveryStatus> ended = new HashMap<>();
        database
                .chunks(batches.values().stream()
                        .flatMapToLong(EventBatch::positions)
                        .boxed()
                        .toList())
                .stream()
                .flatMap(positions -> deliveries.at(receiver, positions).stream())
                .forEach(row -> row.positions().forEach(position -> ended.put(position, row.status())));
        long now = clock.millis();
        List<Long> toReplay = new ArrayList<>();
        List<Long> discarded = new ArrayList<>();
        List<StoredOutboxRow> added = new ArrayList<>();
        for (BatchPart event : parts.stream()
                .filter(part -> batches.containsKey(part.batch().id()))
                .flatMap(BatchPart::eachEvent)
                .toList()) {
            long position = event.batch().positionOf(event.first());
            long key = event.batch().keyAt(position);
            DeliveryStatus status = ended.get(position);
            if (open.contains(key)) {
                toReplay.add(key);
            } else if (status == null && !event.batch().isFor(registered)) {
                added.add(StoredOutboxRow.addedLater(receiver, key, DeliveryStatus.PENDING, now));
            } else if (status == DeliveryStatus.DISCARDED && replays) {
                discarded.add(position);
                added.add(StoredOutboxRow.addedLater(receiver, key, DeliveryStatus.RETRYING, now));
            }
        }
        database.chunks(discarded).forEach(positions -> deliveries.delete(receiver, positions));
        Chunks.of(added, Chunks.MAX_SIZE).forEach(outbox::insert);
        return added.size()
                + (replays
                        ? database.chunks(toReplay).stream()
                                .mapToInt(keys -> outbox.replay(now, receiver, keys, FAILED))
                                .sum()
                        : 0);
    }
}

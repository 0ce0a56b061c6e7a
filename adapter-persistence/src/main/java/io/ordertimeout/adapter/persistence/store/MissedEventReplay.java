package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.dialect.Chunks;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.domain.event.EventFilter;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.ibatis.session.SqlSession;

/**
 * Goes through the feed behind a receiver's cursor, a page at a time. An event without a delivery gets one, and a
 * delivery that has failed is replayed. The events beyond the cursor will be taken in the ordinary way.
 */
record MissedEventReplay(Database database, Clock clock, String receiver, long cursor) {

    private static final int BATCHES_AT_ONCE = 200;
    private static final int EVENTS_AT_ONCE = 500;
    private static final List<DeliveryStatus> FAILED =
            List.of(DeliveryStatus.RETRYING, DeliveryStatus.DEAD, DeliveryStatus.DISCARDED);

    /** Returns how many deliveries it made due. */
    long run(EventFilter filter, Instant since) {
        long replayed = 0;
        List<EventBatch> next = pageAfter(0, filter, since);
        while (!next.isEmpty()) {
            List<EventBatch> page = next;
            replayed += database.writeWaitingForLocks(session -> replay(session, page));
            next = pageAfter(page.get(page.size() - 1).lastPosition(), filter, since);
        }
        return replayed;
    }

    private List<EventBatch> pageAfter(long position, EventFilter filter, Instant since) {
        // Searches up to the feed's end, since the cursor may stand in the middle of a batch.
        List<EventBatch> found = database.read(session -> new EventReader(database, session)
                .batchesSince(
                        since.toEpochMilli(),
                        position,
                        session.getMapper(FeedMapper.class).bounds().lastPosition(),
                        filter,
                        BATCHES_AT_ONCE));
        List<EventBatch> page = new ArrayList<>();
        int events = 0;
        for (EventBatch batch : found) {
            if (batch.firstPosition() > cursor || events >= EVENTS_AT_ONCE) {
                break;
            }
            page.add(batch);
            events += batch.eventCount();
        }
        return page;
    }

    private int replay(SqlSession session, List<EventBatch> page) {
        // Keeps retention from deleting an event as it gets its delivery, and a second replay from adding the same one.
        session.getMapper(FeedMapper.class).lock();
        NavigableMap<Long, String> missed =
                new TreeMap<>(new EventReader(database, session).idsOf(page)).headMap(cursor, true);
        DeliveryMapper deliveries = session.getMapper(DeliveryMapper.class);
        long now = clock.millis();
        int replayed = 0;
        // Not only those of the events that exist, since a range has the position of its first.
        List<Long> all =
                page.stream().flatMapToLong(EventBatch::positions).boxed().toList();
        for (List<Long> positions : database.chunks(all)) {
            replayed += deliveries.replayFailed(now, receiver, positions, FAILED);
            deliveries.existing(receiver, positions).stream()
                    .flatMapToLong(DeliveryRow::positions)
                    .forEach(missed::remove);
        }
        List<DeliveryRow> rows = missed.entrySet().stream()
                .map(event -> new DeliveryRow(
                        event.getKey(), receiver, event.getValue(), 1, DeliveryStatus.PENDING, 0, 0, now, null))
                .toList();
        Chunks.of(rows, Chunks.MAX_SIZE).forEach(deliveries::insert);
        return replayed + rows.size();
    }
}

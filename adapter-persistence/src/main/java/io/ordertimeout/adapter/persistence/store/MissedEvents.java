package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.delivery.OutboxRow;
import io.ordertimeout.domain.event.EventFilter;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;

/** Goes through the feed, a page at a time, and gives a receiver outbox rows for the events that it never got. */
record MissedEvents(Tables tables, SqlEventStore events, Clock clock) {
    private static final int EVENTS_AT_ONCE = 999;
    static final Set<DeliveryStatus> FAILED = EnumSet.of(DeliveryStatus.RETRYING, DeliveryStatus.DEAD);

    /** For one page of the events that pass the filter. Returns the position that it has reached, or nothing at the end of the feed. */
    OptionalLong addPage(String receiver, EventFilter filter, long after) {
        long end = events.numberWaiting();
        BatchFinder.Slice page = tables.finder().slice(after, end, filter, Long.MIN_VALUE, EVENTS_AT_ONCE);
        queue(receiver, page, false);
        return page.through() < end ? OptionalLong.of(page.through()) : OptionalLong.empty();
    }

    /**
     * For the events after a position that pass the filter and are no older than {@code since}. Returns how many it has queued.
     *
     * @param replays whether deliveries that have failed or were discarded are sent again too
     */
    long add(String receiver, EventFilter filter, long after, long since, boolean replays) {
        long end = events.numberWaiting();
        long queued = 0;
        for (long position = after; position < end; ) {
            BatchFinder.Slice page = tables.finder().slice(position, end, filter, since, EVENTS_AT_ONCE);
            queued += queue(receiver, page, replays);
            position = page.through();
        }
        return queued;
    }

    private int queue(String receiver, BatchFinder.Slice page, boolean replays) {
        return page.parts().isEmpty()
                ? 0
                : tables.database().writeWaitingForLocks(() -> queue(receiver, page.parts(), replays));
    }

    private int queue(String receiver, List<BatchPart> parts, boolean replays) {
        // Keeps retention from deleting an event as it gets its row, and a second replay from adding the same one.
        tables.feed().lock();
        ReceiverMapper.Row registered = tables.receivers().all().stream()
                .filter(row -> row.name().equals(receiver))
                .findFirst()
                .orElse(null);
        Map<Long, EventBatch> batches = tables.finder()
                .ofKeys(parts.stream()
                        .map(part -> EventBatch.keyOf(part.batch().id(), 0))
                        .toList());
        if (registered == null || batches.isEmpty()) {
            return 0;
        }
        // The outbox is read first, so a delivery that ends in between is seen in one table or the other.
        Set<Long> open = tables
                .outbox()
                .between(
                        List.of(receiver),
                        EventBatch.keyOf(Collections.min(batches.keySet()), 0),
                        EventBatch.lastKeyOf(Collections.max(batches.keySet())))
                .stream()
                .flatMap(OutboxRow::eventKeys)
                .collect(Collectors.toSet());
        Map<Long, DeliveryStatus> ended = new HashMap<>();
        List<Long> positions = batches.values().stream()
                .flatMapToLong(EventBatch::positions)
                .boxed()
                .toList();
        for (DeliveryRow row : tables.deliveries().at(receiver, positions)) {
            row.positions().forEach(position -> ended.put(position, row.status()));
        }

        Instant now = clock.instant();
        List<Long> toReplay = new ArrayList<>();
        List<Long> discarded = new ArrayList<>();
        List<OutboxRow> added = new ArrayList<>();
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
                added.add(OutboxRow.addedLater(receiver, key, DeliveryStatus.PENDING, now));
            } else if (status == DeliveryStatus.DISCARDED && replays) {
                discarded.add(position);
                added.add(OutboxRow.addedLater(receiver, key, DeliveryStatus.RETRYING, now));
            }
        }
        tables.deliveries().delete(receiver, discarded);
        tables.outbox().insert(added);
        return added.size() + (replays ? tables.outbox().replay(now, receiver, toReplay, FAILED) : 0);
    }
}

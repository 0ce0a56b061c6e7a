package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryId;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.delivery.DeliveryStore;
import io.ordertimeout.application.delivery.OutboxRow;
import io.ordertimeout.domain.value.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds out what became of deliveries. One that is open or dead has a row in the outbox. One that has ended has a row in {@code deliveries}, unless its
 * first try succeeded: then only its batch tells of it.
 */
record DeliveryReader(Tables tables) {
    /** By receiver. The outbox is read first, so a delivery that ends in between is seen in one table or the other. */
    Map<String, Delivery> of(BatchPart event) {
        EventBatch batch = event.batch();
        long position = batch.positionOf(event.first());
        long key = EventBatch.keyOf(batch.id(), event.first());
        String eventId = new EventReader(tables).idOf(batch, event.first()).orElse("");
        List<ReceiverMapper.Row> receivers = tables.receivers().all();
        Map<String, Delivery> deliveries = new TreeMap<>();
        receivers.stream()
                .filter(batch::isFor)
                .map(ReceiverMapper.Row::name)
                .forEach(name -> deliveries.put(
                        name,
                        new Delivery(
                                new DeliveryId(position, name), eventId, DeliveryStatus.DELIVERED, 1, null, null)));
        tables
                .outbox()
                .between(
                        receivers.stream().map(ReceiverMapper.Row::name).toList(), EventBatch.keyOf(batch.id(), 0), key)
                .stream()
                .filter(row -> row.eventKey() + row.eventCount() > key)
                .forEach(row -> deliveries.put(row.receiver(), row.toDelivery(position, eventId)));
        if (position > 0) {
            tables.deliveries().between(batch.firstPosition(), position).stream()
                    .filter(row -> row.feedPosition() + row.eventCount() > position)
                    .forEach(row -> deliveries.put(row.receiver(), row.toDelivery(position, eventId)));
        }
        return deliveries;
    }

    /** The backlogs say which receivers have any. */
    Page<Delivery> failed(
            Map<String, DeliveryStore.Backlog> backlogs,
            Set<DeliveryStatus> statuses,
            @Nullable DeliveryId after,
            int limit) {
        List<OutboxRow> rows = new ArrayList<>();
        backlogs.forEach((receiver, backlog) -> {
            int order = after == null ? 1 : receiver.compareTo(after.receiver());
            List<DeliveryStatus> present = statuses.stream()
                    .filter(status -> (status == DeliveryStatus.DEAD ? backlog.dead() : backlog.retrying()) > 0)
                    .toList();
            if (order >= 0 && rows.size() <= limit && !present.isEmpty()) {
                long afterKey = after == null || order > 0 ? -1 : keyUpTo(after.position());
                rows.addAll(failedAfter(present, receiver, afterKey, limit + 1 - rows.size()));
            }
        });
        Map<Long, EventBatch> batches = tables.finder().ofKeys(OutboxClaims.keysOf(rows));
        List<Delivery> deliveries = new ArrayList<>();
        for (OutboxRow row : rows) {
            EventBatch batch = batches.get(EventBatch.idOfKey(row.eventKey()));
            int seq = EventBatch.seqOfKey(row.eventKey());
            if (batch != null) {
                deliveries.add(row.toDelivery(
                        batch.positionOf(seq),
                        new EventReader(tables).idOf(batch, seq).orElse("")));
            }
        }
        return Page.of(deliveries, limit, delivery -> delivery.id().text());
    }

    /** In one statement, so that a delivery which dies meanwhile is not seen twice. */
    List<OutboxRow> failedAfter(List<DeliveryStatus> statuses, String receiver, long key, int limit) {
        String condition = statuses.stream()
                .map(status -> status == DeliveryStatus.DEAD ? OutboxMapper.IS_DEAD : OutboxMapper.IS_RETRYING)
                .collect(Collectors.joining(" OR ", "(", ")"));
        return tables.outbox().after(receiver, key, condition, limit);
    }

    /** The key of the event at a position, or if that is deleted, one just before the next event's. */
    private long keyUpTo(long position) {
        return tables.finder()
                .firstFrom(position)
                .map(batch -> batch.keyAt(Math.max(position, batch.firstPosition() - 1)))
                .orElse(Long.MAX_VALUE);
    }
}

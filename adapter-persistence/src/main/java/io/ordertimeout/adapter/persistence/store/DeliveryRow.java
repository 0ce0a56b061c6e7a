package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryId;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.delivery.Outbox;
import io.ordertimeout.application.delivery.OutboxRow;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A row of the table {@code deliveries}. */
record DeliveryRow(
        long feedPosition,
        String receiver,
        String eventId,
        int eventCount,
        DeliveryStatus status,
        int attempts,
        @Nullable String lastError) {
    static final String COLUMNS = "feed_position, receiver, event_id, event_count, status, attempts, last_error";

    static DeliveryRow delivered(Outbox.Claim claim) {
        OutboxRow row = claim.row();
        return new DeliveryRow(
                claim.event().position(),
                row.receiver(),
                claim.event().id(),
                row.eventCount(),
                DeliveryStatus.DELIVERED,
                row.attempts() + 1,
                row.lastError());
    }

    static DeliveryRow discarded(Delivery dead) {
        return new DeliveryRow(
                dead.id().position(),
                dead.id().receiver(),
                dead.eventId(),
                1,
                DeliveryStatus.DISCARDED,
                dead.attempts(),
                dead.lastError());
    }

    /** Those of its events. */
    LongStream positions() {
        return LongStream.range(feedPosition, feedPosition + eventCount);
    }

    /** For one of its events. */
    Delivery toDelivery(long position, String eventIdThere) {
        return new Delivery(new DeliveryId(position, receiver), eventIdThere, status, attempts, null, lastError);
    }
}

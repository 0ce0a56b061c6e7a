package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryId;
import io.ordertimeout.application.delivery.DeliveryStatus;
import java.time.Instant;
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
        int replays,
        @Nullable Long dueAt,
        @Nullable String lastError) {

    static final String COLUMNS =
            "feed_position, receiver, event_id, event_count, status, attempts, replays, due_at, last_error";

    static DeliveryRow of(Delivery delivery) {
        Instant due = delivery.nextAttemptAt();
        return new DeliveryRow(
                delivery.id().position(),
                delivery.id().receiver(),
                delivery.eventId(),
                delivery.eventCount(),
                delivery.status(),
                delivery.attempts(),
                delivery.replays(),
                due == null ? null : due.toEpochMilli(),
                delivery.lastError());
    }

    /** Those of its events. */
    LongStream positions() {
        return LongStream.range(feedPosition, feedPosition + eventCount);
    }

    Delivery toDelivery() {
        return new Delivery(
                new DeliveryId(feedPosition, receiver),
                eventId,
                eventCount,
                status,
                attempts,
                replays,
                dueAt == null ? null : Instant.ofEpochMilli(dueAt),
                lastError);
    }
}

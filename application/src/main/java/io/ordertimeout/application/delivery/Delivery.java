package io.ordertimeout.application.delivery;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One event on its way to one receiver, as an operator sees it.
 *
 * @param attempts those made since the event happened, or the delivery was last replayed
 * @param nextAttemptAt null once it is delivered or dead
 */
public record Delivery(
        DeliveryId id,
        String eventId,
        DeliveryStatus status,
        int attempts,
        @Nullable Instant nextAttemptAt,
        @Nullable String lastError) {}

package io.ordertimeout.spring;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Something that happened to an order.
 *
 * @param eventId the same on every attempt, so it serves as an idempotency key for a call to another system
 * @param order as it was then
 * @param remindBefore for a reminder, which of the order's it is
 * @param refund for {@link Type#REFUND_REQUIRED}, what to give back
 */
public record OrderEvent(
        String eventId,
        Type type,
        Instant timestamp,
        OrderInfo order,
        @Nullable Duration remindBefore,
        @Nullable RefundEvent refund) {
    /** What can happen to an order. */
    public enum Type {
        PAID,
        CANCELLED,
        RESCHEDULED,
        REPRICED,
        REMINDER,
        REFUND_REQUIRED
    }

    /** Short for {@code order().id()}. */
    public String orderId() {
        return order.id();
    }
}

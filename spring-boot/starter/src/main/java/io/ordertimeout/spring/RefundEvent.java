package io.ordertimeout.spring;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A payment that does not count, and must be given back.
 *
 * @param eventId the same on every attempt, so give it to the gateway as the refund's idempotency key
 * @param amount in minor units: as the payment was reported, else the order's. Null if neither had one
 */
public record RefundEvent(
        String eventId,
        Instant timestamp,
        OrderInfo order,
        String paymentId,
        @Nullable Long amount,
        @Nullable String currency,
        Reason reason) {

    /** Why the payment does not count. */
    public enum Reason {
        ORDER_CANCELLED,
        DUPLICATE_PAYMENT,
        AMOUNT_MISMATCH
    }

    /** Short for {@code order().id()}. */
    public String orderId() {
        return order.id();
    }
}

package io.ordertimeout.spring;

import io.ordertimeout.domain.value.Money;
import io.ordertimeout.spring.json.JsonText;
import java.math.BigDecimal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A payment that must be given back.
 *
 * @param eventId the same on every attempt, so give it to the gateway as the refund's idempotency key
 * @param amount in minor units: as the payment was reported, else the order's. Null if neither had one
 * @param paymentMetadata a JSON object
 */
public record RefundEvent(
        String eventId,
        Instant timestamp,
        OrderInfo order,
        String paymentId,
        @Nullable Long amount,
        @Nullable String currency,
        Reason reason,
        @Nullable String paymentMetadata) {
    /** Why the payment must be given back. */
    public enum Reason {
        ORDER_CANCELLED,
        DUPLICATE_PAYMENT,
        AMOUNT_MISMATCH,
        /** It paid the order, and the shop has called {@link OrderTimeouts#refund}. */
        REQUESTED
    }

    /** Short for {@code order().id()}. */
    public String orderId() {
        return order.id();
    }

    /** The amount in major units, such as 19.99. Null if there is none. Throws {@code IllegalArgumentException} unless it has an ISO 4217 currency. */
    public @Nullable BigDecimal decimalAmount() {
        return new Money(amount, currency).toDecimal();
    }

    /** Reads the payment's metadata into a record, a bean or a {@code Map}. Null if there is none. */
    public <T> @Nullable T paymentMetadataAs(Class<T> type) {
        return JsonText.read("paymentMetadata", paymentMetadata, type);
    }
}

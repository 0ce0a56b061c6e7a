package io.ordertimeout.spring;

import io.ordertimeout.domain.value.Money;
import io.ordertimeout.spring.json.JsonText;
import java.math.BigDecimal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An order as it was when it was read, or when its event happened.
 *
 * @param closedAt when it was paid or cancelled
 * @param amount in minor units, such as cents
 * @param metadata a JSON object
 * @param paymentMetadata a JSON object, from the payment that paid it
 * @param note from the call that cancelled or refunded it
 * @param refundedAt when {@link OrderTimeouts#refund} was first called
 */
public record OrderInfo(
        String id,
        Status status,
        Instant createdAt,
        Instant expiresAt,
        @Nullable Instant closedAt,
        @Nullable CancelReason cancelReason,
        @Nullable String paymentId,
        @Nullable Long amount,
        @Nullable String currency,
        @Nullable String customerId,
        @Nullable String metadata,
        @Nullable String paymentMetadata,
        @Nullable String note,
        @Nullable Instant refundedAt) {
    /** An order goes from {@code PENDING} to one of the others once, and stays there. */
    public enum Status {
        PENDING,
        PAID,
        CANCELLED
    }

    /** Why an order was cancelled. */
    public enum CancelReason {
        TIMEOUT,
        REQUESTED,
        /** The payment check went unanswered for as long as the settings allow. */
        UNVERIFIED
    }

    /** Reads the metadata into a record, a bean or a {@code Map}. Null if the order has none. */
    public <T> @Nullable T metadataAs(Class<T> type) {
        return JsonText.read("metadata", metadata, type);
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

package io.ordertimeout.spring;

import io.ordertimeout.spring.json.JsonText;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An order as it was when it was read, or when its event happened.
 *
 * @param closedAt when it was paid or cancelled
 * @param amount in minor units, such as cents
 * @param metadata a JSON object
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
        @Nullable String metadata) {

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
}

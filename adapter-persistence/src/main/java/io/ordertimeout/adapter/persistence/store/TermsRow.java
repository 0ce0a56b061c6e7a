package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderTerms;
import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.domain.value.JsonObject;
import io.ordertimeout.domain.value.Money;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row of the table {@code order_terms}. The reminders, which are terms too, are in the order's own row. */
record TermsRow(
        String id,
        long createdAt,
        @Nullable Long requestedTimeout,
        @Nullable Long requestedExpiry,
        Money requestedPrice,
        @Nullable String customerId,
        @Nullable String metadata,
        @Nullable String context) {
    /** In the order of the components. */
    static final String COLUMNS =
            "id, created_at, requested_timeout, requested_expiry, requested_amount, requested_currency, customer_id, metadata, context";

    static TermsRow of(PlacedOrder placed) {
        OrderTerms terms = placed.terms();
        return new TermsRow(
                terms.id(),
                placed.order().createdAt().toEpochMilli(),
                terms.deadline() instanceof Deadline.After after ? after.delay().toMillis() : null,
                terms.deadline() instanceof Deadline.At at ? at.instant().toEpochMilli() : null,
                terms.price(),
                terms.customerId(),
                JsonObject.textOf(terms.metadata()),
                terms.context());
    }

    PlacedOrder with(Order order) {
        return new PlacedOrder(
                order,
                new OrderTerms(
                        id,
                        deadline(),
                        order.reminders(),
                        customerId,
                        requestedPrice,
                        JsonObject.orNull(metadata),
                        context));
    }

    private @Nullable Deadline deadline() {
        if (requestedTimeout != null) {
            return new Deadline.After(Duration.ofMillis(requestedTimeout));
        }
        return requestedExpiry == null ? null : new Deadline.At(Instant.ofEpochMilli(requestedExpiry));
    }
}

package io.ordertimeout.adapter.web.api.order;

import io.ordertimeout.adapter.web.api.request.DeadlineFields;
import io.ordertimeout.adapter.web.api.request.JsonRequest;
import io.ordertimeout.adapter.web.json.Schemas;
import io.ordertimeout.domain.order.OrderTerms;
import io.ordertimeout.domain.order.Reminders;
import io.ordertimeout.domain.value.JsonObject;
import io.ordertimeout.domain.value.Money;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One order to place, alone or in a batch. */
@Schema(name = "NewOrder", description = "Has timeout or expiresAt, or neither for the default timeout.", example = """
        {"id": "example-1", "timeout": "15m", "customerId": "u42", "amount": 1999, "currency": "CNY",
         "metadata": {"sku": "tea", "quantity": 2}, "remindBefore": ["5m"]}""")
record PlaceOrderRequest(
        @Schema(ref = Schemas.ID) String id,
        @Nullable Duration timeout,
        @Schema(description = Schemas.DEADLINE) @Nullable Instant expiresAt,
        @Schema(description = Schemas.REFERENCE) @Nullable String customerId,

        @Schema(description = Schemas.AMOUNT, minimum = "0") @Nullable
        Long amount,

        @Schema(pattern = Schemas.CURRENCY) @Nullable String currency,
        @Nullable JsonObject metadata,

        @ArraySchema(
                maxItems = 5,
                arraySchema = @Schema(description = "How long before the deadline each reminder is due."))
        @Nullable
        List<Duration> remindBefore)
        implements JsonRequest {

    OrderTerms toTerms(Instant now) {
        return new OrderTerms(
                id,
                DeadlineFields.ORDER.optional(timeout, expiresAt, now),
                remindBefore == null ? Reminders.NONE : new Reminders(remindBefore),
                customerId,
                new Money(amount, currency),
                metadata);
    }
}

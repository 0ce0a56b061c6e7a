package io.ordertimeout.adapter.web.api.order;

import io.ordertimeout.adapter.web.api.request.DeadlineFields;
import io.ordertimeout.adapter.web.api.request.JsonRequest;
import io.ordertimeout.adapter.web.json.Schemas;
import io.ordertimeout.application.order.ManageOrders;
import io.ordertimeout.domain.order.OrderChange;
import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.domain.value.InvalidValueException;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An order's new deadline. */
@Schema(description = "Has one of its three fields.", example = "{\"timeout\": \"30m\"}")
record RescheduleRequest(
        @Schema(description = "Counts from now.") @Nullable Duration timeout,
        @Schema(description = Schemas.DEADLINE) @Nullable Instant expiresAt,

        @Schema(description = "Counts from the present deadline, so a repeat extends it again.") @Nullable
        Duration extendBy)
        implements JsonRequest {

    Optional<OrderChange> applyTo(ManageOrders orders, String id, Instant now) {
        Deadline deadline = DeadlineFields.ORDER.optional(timeout, expiresAt, now);
        if (deadline != null && extendBy == null) {
            return orders.reschedule(id, deadline);
        }
        if (deadline == null && extendBy != null) {
            return orders.extend(id, extendBy);
        }
        throw new InvalidValueException(
                "timeout", "or expiresAt or extendBy is required; send exactly one in the JSON body");
    }
}

package io.ordertimeout.adapter.web.dashboard;

import io.ordertimeout.adapter.web.json.Instants;
import io.ordertimeout.adapter.web.json.Schemas;
import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.order.Order;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What this instance has done lately. */
@Schema(name = "Activity")
record ActivityJson(
        @ArraySchema(arraySchema = @Schema(description = "The last 180 whole seconds, oldest first, without gaps."))
        List<Second> seconds,

        @ArraySchema(arraySchema = @Schema(description = "The last 8 orders that ended, newest first."))
        List<EndedOrder> ended) {
    record Second(
            @Schema(format = Schemas.DATE_TIME) String at,
            int placed,
            int paid,
            int cancelled,

            @Schema(description = "Deadlines of orders and timers that were acted on.")
            int fired,

            @Nullable Lateness latenessMs,

            @Schema(description = "How many each backend, and the sweep, fired.")
            Map<String, Integer> firedBy) {}

    @Schema(description = "From the deadline to closedAt or firedAt, in a second when something fired.")
    record Lateness(long p50, long p99, long max) {}

    record EndedOrder(
            String id,
            @Schema(allowableValues = {"PAID", "CANCELLED"}) String status,
            @Schema(format = Schemas.DATE_TIME) String createdAt,
            @Schema(format = Schemas.DATE_TIME) String expiresAt,
            @Schema(format = Schemas.DATE_TIME) String closedAt,
            @Nullable String cancelReason,
            @Nullable String firedBy) {
        static EndedOrder of(Order order) {
            FiredBy firedBy = order.firedBy();
            return new EndedOrder(
                    order.id(),
                    order.status().name(),
                    Instants.format(order.createdAt()),
                    Instants.format(order.expiresAt()),
                    Instants.format(order.state().at()),
                    Objects.toString(order.cancelReason(), null),
                    firedBy == null ? null : firedBy.name());
        }
    }
}

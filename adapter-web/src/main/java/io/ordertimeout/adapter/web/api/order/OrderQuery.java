package io.ordertimeout.adapter.web.api.order;

import io.ordertimeout.adapter.web.api.request.LimitParameter;
import io.ordertimeout.adapter.web.json.Instants;
import io.ordertimeout.adapter.web.json.PageOf;
import io.ordertimeout.adapter.web.json.Schemas;
import io.ordertimeout.application.search.OrderCriteria;
import io.ordertimeout.application.search.Sort;
import io.ordertimeout.application.search.TimeRange;
import io.ordertimeout.domain.order.CancelReason;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.domain.value.InvalidValueException;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The parameters of the list of orders. */
record OrderQuery(
        @Schema(enumAsRef = true) @Nullable OrderStatus status,
        @Nullable String customerId,
        @Schema(enumAsRef = true) @Nullable CancelReason cancelReason,

        @Parameter(
                description = "Only orders that ended then or later.",
                schema = @Schema(type = "string", format = Schemas.DATE_TIME))
        @Nullable
        String closedFrom,

        @Parameter(
                description = "Only orders that ended before then.",
                schema = @Schema(type = "string", format = Schemas.DATE_TIME))
        @Nullable
        String closedTo,

        @Parameter(
                schema =
                        @Schema(
                                type = "string",
                                allowableValues = {"newest", "deadline"}))
        @Nullable
        String sort,

        @LimitParameter @Nullable Integer limit,
        @Parameter(description = PageOf.CURSOR) @Nullable String cursor) {

    OrderCriteria toCriteria() {
        return new OrderCriteria(
                status,
                customerId,
                cancelReason,
                TimeRange.of(
                        "closedFrom",
                        Instants.parseOrNull("closedFrom", closedFrom),
                        "closedTo",
                        Instants.parseOrNull("closedTo", closedTo)),
                toSort());
    }

    private Sort toSort() {
        if (sort == null) {
            return Sort.DEFAULT;
        }
        return switch (sort) {
            case "newest" -> Sort.NEWEST;
            case "deadline" -> Sort.DEADLINE;
            default -> throw new InvalidValueException("sort", "must be newest or deadline, or be left out");
        };
    }
}

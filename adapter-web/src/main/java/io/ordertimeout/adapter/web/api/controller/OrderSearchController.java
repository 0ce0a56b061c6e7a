package io.ordertimeout.adapter.web.api.controller;

import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import io.ordertimeout.adapter.web.api.problem.ProblemResponses;
import io.ordertimeout.adapter.web.api.request.Limits;
import io.ordertimeout.adapter.web.json.OrderJson;
import io.ordertimeout.adapter.web.json.PageOf;
import io.ordertimeout.adapter.web.json.Schemas;
import io.ordertimeout.application.search.OrderCriteria;
import io.ordertimeout.application.search.OrderTotal;
import io.ordertimeout.application.search.Search;
import io.ordertimeout.application.search.Sort;
import io.ordertimeout.application.search.TimeRange;
import io.ordertimeout.domain.order.CancelReason;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.domain.value.InvalidValueException;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.math.BigInteger;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Lists and totals orders. */
@RestController
@Tag(name = "Orders")
class OrderSearchController {
    /** The parameters of the list of orders. */
    record OrderQuery(
            @Schema(enumAsRef = true) @Nullable OrderStatus status,
            @Nullable String customerId,
            @Schema(enumAsRef = true) @Nullable CancelReason cancelReason,

            @Parameter(
                    description = "Only orders that ended then or later.",
                    schema = @Schema(type = "string", format = Schemas.DATE_TIME))
            @Nullable
            Instant closedFrom,

            @Parameter(
                    description = "Only orders that ended before then.",
                    schema = @Schema(type = "string", format = Schemas.DATE_TIME))
            @Nullable
            Instant closedTo,

            @Parameter(
                    schema =
                            @Schema(
                                    type = "string",
                                    allowableValues = {"newest", "deadline"}))
            @Nullable
            String sort,

            @LimitParameter @Nullable Integer limit,

            @Parameter(description = PageOf.CURSOR) @Nullable
            String cursor) {
        Sort toSort() {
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

    /** The span of a summary. */
    record SummaryQuery(
            @Parameter(
                    description = "Inclusive. Without it, from the oldest order that is kept.",
                    schema = @Schema(type = "string", format = Schemas.DATE_TIME))
            @Nullable
            Instant from,

            @Parameter(
                    description = "Exclusive. Without it, until now.",
                    schema = @Schema(type = "string", format = Schemas.DATE_TIME))
            @Nullable
            Instant to) {}

    @Schema(name = "OrderTotal", description = "The orders that ended in one way, in one currency.")
    record Total(
            @Schema(enumAsRef = true) OrderStatus status,
            @Schema(enumAsRef = true) @Nullable CancelReason cancelReason,

            @Schema(description = "True for the paid orders whose refund the shop has requested.")
            boolean refunded,

            @Nullable String currency,
            long count,

            @Schema(description = "In minor units. An order without an amount adds nothing.")
            BigInteger amount) {
        static Total of(OrderTotal sum) {
            return new Total(
                    sum.status(), sum.cancelReason(), sum.refunded(), sum.currency(), sum.count(), sum.amount());
        }
    }

    @Schema(name = "Summary")
    record SummaryJson(List<Total> items) {}

    private final Search search;
    private final RequestBulkhead bulkhead;

    OrderSearchController(Search search, RequestBulkhead bulkhead) {
        this.search = search;
        this.bulkhead = bulkhead;
    }

    @GetMapping("/v1/orders")
    @Operation(
            summary = "List orders",
            description =
                    "All filters must hold, and a page is empty only at the end. Without customerId, an ended order is sorted by when it ended, except in the unfiltered list by newest.")
    @ProblemResponses(ProblemCode.TOO_BUSY)
    PageOf<OrderJson> listOrders(@ParameterObject OrderQuery query) {
        TimeRange closed = TimeRange.of("closedFrom", query.closedFrom(), "closedTo", query.closedTo());
        OrderCriteria criteria =
                new OrderCriteria(query.status(), query.customerId(), query.cancelReason(), closed, query.toSort());
        int size = Limits.pageSize(query.limit());
        bulkhead.acquirePage(size);
        return PageOf.of(search.orders(criteria, query.cursor(), size), OrderJson::of);
    }

    @GetMapping("/v1/summary")
    @Operation(
            summary = "Count and total the orders that ended in a span of time",
            description = "It reads each of those orders, so a longer span takes longer.")
    SummaryJson getSummary(@ParameterObject SummaryQuery query) {
        TimeRange span = TimeRange.of("from", query.from(), "to", query.to());
        return new SummaryJson(search.summary(span).stream().map(Total::of).toList());
    }
}

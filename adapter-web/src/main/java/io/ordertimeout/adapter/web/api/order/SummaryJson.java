package io.ordertimeout.adapter.web.api.order;

import io.ordertimeout.application.search.OrderTotal;
import io.ordertimeout.domain.order.CancelReason;
import io.ordertimeout.domain.order.OrderStatus;
import io.swagger.v3.oas.annotations.media.Schema;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The orders that ended in a span of time. */
@Schema(name = "Summary")
record SummaryJson(List<Total> items) {
    @Schema(name = "OrderTotal", description = "The orders that ended in one way, in one currency.")
    record Total(
            @Schema(enumAsRef = true) OrderStatus status,
            @Schema(enumAsRef = true) @Nullable CancelReason cancelReason,

            @Schema(description = "True for the paid orders whose refund the shop has requested.")
            boolean refunded,

            @Nullable String currency,
            long count,

            @Schema(description = "In minor units. An order without an amount adds nothing.")
            BigInteger amount) {}

    static SummaryJson of(List<OrderTotal> totals) {
        return new SummaryJson(totals.stream()
                .map(total -> new Total(
                        total.status(),
                        total.cancelReason(),
                        total.refunded(),
                        total.currency(),
                        total.count(),
                        total.amount()))
                .toList());
    }
}

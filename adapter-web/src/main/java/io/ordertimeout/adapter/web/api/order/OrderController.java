package io.ordertimeout.adapter.web.api.order;

import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import io.ordertimeout.adapter.web.api.problem.ProblemException;
import io.ordertimeout.adapter.web.api.problem.ProblemResponses;
import io.ordertimeout.adapter.web.json.OrderJson;
import io.ordertimeout.application.order.ManageOrders;
import io.ordertimeout.domain.change.Refusal;
import io.ordertimeout.domain.order.CancelOrder;
import io.ordertimeout.domain.order.OrderChange;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.util.Optional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Reads, pays, cancels, refunds, reschedules and reprices orders. */
@RestController
@RequestMapping("/v1/orders")
@Tag(name = "Orders")
class OrderController {
    private final ManageOrders orders;
    private final CancelOrder cancelOrder;

    private final Clock clock;

    OrderController(ManageOrders orders, CancelOrder cancelOrder, Clock clock) {
        this.orders = orders;
        this.cancelOrder = cancelOrder;

        this.clock = clock;
    }

    @GetMapping("/{id}")
    @Operation(summary = "Read an order")
    @ProblemResponses(ProblemCode.ORDER_NOT_FOUND)
    OrderJson getOrder(@Parameter(example = "example-1") @PathVariable String id) {
        return orders.find(id).map(OrderJson::of).orElseThrow(ProblemCode.ORDER_NOT_FOUND::exception);
    }

    @PostMapping("/{id}/pay")
    @Operation(
            summary = "Report a payment",
            description = "A pending order is paid even past its deadline. A repeat changes nothing.")
    @ProblemResponses({ProblemCode.ORDER_NOT_FOUND, ProblemCode.REFUND_REQUIRED, ProblemCode.TOO_MANY_PAYMENTS})
    OrderJson payOrder(@Parameter(example = "example-1") @PathVariable String id, @RequestBody PayRequest request) {
        return replyTo(orders.pay(id, request.toPayment()));
    }

    @PostMapping("/{id}/cancel")
    @Operation(summary = "Cancel an order now", description = "Makes no payment check. A repeat changes nothing.")
    @ProblemResponses({ProblemCode.ORDER_NOT_FOUND, ProblemCode.ORDER_PAID})
    OrderJson cancelOrder(
            @Parameter(example = "example-1") @PathVariable String id,
            @RequestBody(required = false) NoteRequest request) {
        return replyTo(cancelOrder.onRequest(id, request.toNote()));
    }

    @PostMapping("/{id}/refund")
    @Operation(
            summary = "Have a paid order refunded",
            description =
                    "For one that the shop cannot fulfil. It causes one order.refund_required, and stays PAID. A repeat changes nothing.")
    @ProblemResponses({ProblemCode.ORDER_NOT_FOUND, ProblemCode.ORDER_PENDING, ProblemCode.ORDER_CANCELLED})
    OrderJson refundOrder(
            @Parameter(example = "example-1") @PathVariable String id,
            @RequestBody(required = false) NoteRequest request) {
        return replyTo(orders.refund(id, request.toNote()));
    }

    @PutMapping("/{id}/expiry")
    @Operation(summary = "Move a deadline, earlier or later")
    @ProblemResponses({
        ProblemCode.ORDER_NOT_FOUND,
        ProblemCode.ORDER_PAID,
        ProblemCode.ORDER_CANCELLED,
        ProblemCode.PAYMENT_CHECK_BEGUN
    })
    OrderJson moveDeadline(
            @Parameter(example = "example-1") @PathVariable String id, @RequestBody RescheduleRequest request) {
        return replyTo(request.applyTo(orders, id, clock.instant()));
    }

    @PutMapping("/{id}/amount")
    @Operation(
            summary = "Change a pending order's price",
            description = "Earlier events keep the earlier amount. A repeat changes nothing.")
    @ProblemResponses({ProblemCode.ORDER_NOT_FOUND, ProblemCode.ORDER_PAID, ProblemCode.ORDER_CANCELLED})
    OrderJson repriceOrder(
            @Parameter(example = "example-1") @PathVariable String id, @RequestBody RepriceRequest request) {
        return replyTo(orders.reprice(id, request.toPrice()));
    }

    private static OrderJson replyTo(Optional<OrderChange> outcome) {
        OrderChange found = outcome.orElseThrow(ProblemCode.ORDER_NOT_FOUND::exception);
        OrderJson order = OrderJson.of(found.placed());
        Refusal refusal = found.change().refusal();
        if (refusal != null) {
            throw new ProblemException(ProblemCode.of(refusal).problem().about(order));
        }
        return order;
    }
}

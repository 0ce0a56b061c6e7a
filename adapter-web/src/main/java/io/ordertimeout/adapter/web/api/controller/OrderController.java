package io.ordertimeout.adapter.web.api.controller;

import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import io.ordertimeout.adapter.web.api.problem.ProblemException;
import io.ordertimeout.adapter.web.api.problem.ProblemResponses;
import io.ordertimeout.adapter.web.api.request.JsonRequest;
import io.ordertimeout.adapter.web.json.OrderJson;
import io.ordertimeout.adapter.web.json.Schemas;
import io.ordertimeout.application.order.ManageOrders;
import io.ordertimeout.domain.change.Refusal;
import io.ordertimeout.domain.order.CancelOrder;
import io.ordertimeout.domain.order.Note;
import io.ordertimeout.domain.order.OrderChange;
import io.ordertimeout.domain.order.Payment;
import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.domain.value.InvalidValueException;
import io.ordertimeout.domain.value.JsonObject;
import io.ordertimeout.domain.value.Money;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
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
    /** A payment that the shop reports. */
    @Schema(
            description =
                    "A payment whose amount or currency differs from the order's does not count, and must be refunded.",
            example = "{\"paymentId\": \"pi_3NqL7d\", \"amount\": 1999, \"currency\": \"CNY\"}")
    record PayRequest(
            @Schema(description = Schemas.REFERENCE) String paymentId,

            @Schema(description = Schemas.AMOUNT, minimum = "0") @Nullable
            Long amount,

            @Schema(pattern = Schemas.CURRENCY) @Nullable String currency,
            @Nullable JsonObject metadata)
            implements JsonRequest {}

    /** The body of a call that cancels or refunds an order. It may be left out. */
    @Schema(example = "{\"note\": \"out of stock\"}")
    record NoteRequest(
            @Schema(description = "Why, or who asked.", maxLength = Note.MAX_LENGTH) @Nullable
            String note) implements JsonRequest {}

    /** An order's new deadline. */
    @Schema(description = "Has one of its three fields.", example = "{\"timeout\": \"30m\"}")
    record RescheduleRequest(
            @Schema(description = "Counts from now.") @Nullable
            Duration timeout,

            @Schema(description = Schemas.DEADLINE) @Nullable
            Instant expiresAt,

            @Schema(description = "Counts from the present deadline, so a repeat extends it again.") @Nullable
            Duration extendBy)
            implements JsonRequest {}

    /** An order's new price. */
    @Schema(description = "Without a currency, the order keeps its own.", example = "{\"amount\": 1799}")
    record RepriceRequest(
            @Schema(description = Schemas.AMOUNT, minimum = "0")
            Long amount,

            @Schema(pattern = Schemas.CURRENCY) @Nullable String currency)
            implements JsonRequest {}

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
        Money paid = new Money(request.amount(), request.currency());
        return replyTo(orders.pay(id, new Payment(request.paymentId(), paid, request.metadata())));
    }

    @PostMapping("/{id}/cancel")
    @Operation(summary = "Cancel an order now", description = "Makes no payment check. A repeat changes nothing.")
    @ProblemResponses({ProblemCode.ORDER_NOT_FOUND, ProblemCode.ORDER_PAID})
    OrderJson cancelOrder(
            @Parameter(example = "example-1") @PathVariable String id,
            @RequestBody(required = false) NoteRequest request) {
        return replyTo(cancelOrder.onRequest(id, Note.of(request.note())));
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
        return replyTo(orders.refund(id, Note.of(request.note())));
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
        Deadline deadline = DeadlineFields.ORDER.optional(request.timeout(), request.expiresAt(), clock.instant());
        if (deadline != null && request.extendBy() == null) {
            return replyTo(orders.reschedule(id, deadline));
        }
        if (deadline == null && request.extendBy() != null) {
            return replyTo(orders.extend(id, request.extendBy()));
        }
        throw new InvalidValueException(
                "timeout", "or expiresAt or extendBy is required; send exactly one in the JSON body");
    }

    @PutMapping("/{id}/amount")
    @Operation(
            summary = "Change a pending order's price",
            description = "Earlier events keep the earlier amount. A repeat changes nothing.")
    @ProblemResponses({ProblemCode.ORDER_NOT_FOUND, ProblemCode.ORDER_PAID, ProblemCode.ORDER_CANCELLED})
    OrderJson repriceOrder(
            @Parameter(example = "example-1") @PathVariable String id, @RequestBody RepriceRequest request) {
        return replyTo(orders.reprice(id, new Money(request.amount(), request.currency())));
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

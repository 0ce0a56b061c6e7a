package io.ordertimeout.adapter.web.json;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.ordertimeout.domain.change.EventDetail;
import io.ordertimeout.domain.order.CancelReason;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderState;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.domain.order.OrderTerms;
import io.ordertimeout.domain.order.Payment;
import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.domain.value.Durations;
import io.ordertimeout.domain.value.JsonObject;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An order. In an event it may add what the event is about: a reminder, a refund or the previous deadline. */
@Schema(name = "Order", example = """
        {"id": "A1001", "status": "CANCELLED", "version": 2, "customerId": "u42", "amount": 1999, "currency": "CNY",
         "metadata": {"sku": "tea", "quantity": 2}, "remindBefore": ["5m"], "createdAt": "2027-01-01T08:00:00.000Z",
         "expiresAt": "2027-01-01T08:15:00.000Z", "closedAt": "2027-01-01T08:15:00.004Z", "paymentId": null,
         "paymentMetadata": null, "refundedAt": null, "note": null, "cancelReason": "TIMEOUT", "firedBy": "redis"}""")
public record OrderJson(
        @Schema(ref = Schemas.ID) String id,
        @Schema(enumAsRef = true) OrderStatus status,

        @Schema(description = "Rises when the order is moved, repriced, paid or cancelled.", minimum = "1")
        int version,

        @Nullable String customerId,
        @Nullable Long amount,
        @Schema(pattern = "^[A-Z]{3}$") @Nullable String currency,

        @Nullable JsonObject metadata,

        @ArraySchema(arraySchema = @Schema(description = "Longest first."))
        List<String> remindBefore,

        Instant createdAt,
        Instant expiresAt,
        @Nullable Instant closedAt,
        @Nullable String paymentId,

        @Nullable JsonObject paymentMetadata,

        @Schema(description = "When the shop requested its refund.") @Nullable
        Instant refundedAt,

        @Schema(description = "From the call that cancelled or refunded it.") @Nullable
        String note,

        @Schema(enumAsRef = true) @Nullable CancelReason cancelReason,
        @Schema(description = Schemas.FIRED_BY) @Nullable String firedBy,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Reminder reminder,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Refund refund,

        @Schema(description = "Only in an order.rescheduled event.")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        Instant previousExpiresAt) {
    @Schema(description = "Only in an order.reminder event.")
    public record Reminder(@Schema(example = "5m") String before) {}

    @Schema(description = "Only in an order.refund_required event.")
    public record Refund(
            String paymentId,
            EventDetail.Refund.Reason reason,

            @Schema(description = "What to give back: as the payment was reported, else the order's.") @Nullable
            Long amount,

            @Nullable String currency,

            @Nullable JsonObject paymentMetadata) {}

    public static OrderJson of(PlacedOrder placed) {
        return of(placed, null);
    }

    static OrderJson of(PlacedOrder placed, @Nullable EventDetail detail) {
        Order order = placed.order();
        OrderTerms terms = placed.terms();
        OrderState state = order.state();
        Payment payment = order.payment();

        return new OrderJson(
                order.id(),
                order.status(),
                order.version(),
                terms.customerId(),
                order.price().amount(),
                order.price().currency(),
                terms.metadata(),
                order.reminders().leads().stream().map(Durations::format).toList(),
                order.createdAt(),
                order.expiresAt(),
                order.status() == OrderStatus.PENDING ? null : state.at(),
                payment == null ? null : payment.id(),
                payment == null ? null : payment.metadata(),
                order.refundedAt(),
                order.note(),
                order.cancelReason(),
                state instanceof OrderState.Cancelled cancelled && cancelled.firedBy() != null
                        ? cancelled.firedBy().name()
                        : null,
                detail instanceof EventDetail.Reminder due ? new Reminder(Durations.format(due.before())) : null,
                detail instanceof EventDetail.Refund owed
                        ? new Refund(
                                owed.paymentId(),
                                owed.reason(),
                                owed.money().amount(),
                                owed.money().currency(),
                                owed.metadata())
                        : null,
                detail instanceof EventDetail.Rescheduled moved ? moved.previousDeadline() : null);
    }
}

package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.domain.order.Note;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderState;
import io.ordertimeout.domain.order.Payment;
import io.ordertimeout.domain.value.JsonObject;
import io.ordertimeout.domain.value.Money;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The columns of {@code orders} that only some endings set. Null is both "none" and, in an update, "as it is". */
public record EndingColumns(
        @Nullable String paymentMetadata,
        Money paid,
        @Nullable String note,
        @Nullable Long refundedAt) {
    public static final EndingColumns NONE = new EndingColumns(null, Money.UNSTATED, null, null);

    /** In the order of the components. */
    static final String COLUMNS = "payment_metadata, paid_amount, paid_currency, note, refunded_at";

    static EndingColumns of(Order order) {
        Payment payment = order.payment();
        Instant refundedAt = order.refundedAt();
        return new EndingColumns(
                payment == null ? null : JsonObject.textOf(payment.metadata()),
                payment == null ? Money.UNSTATED : payment.money(),
                order.note(),
                refundedAt == null ? null : refundedAt.toEpochMilli());
    }

    OrderState.Paid toPaid(Instant at, String paymentId) {
        return new OrderState.Paid(
                at,
                new Payment(paymentId, paid, JsonObject.orNull(paymentMetadata)),
                refundedAt == null
                        ? null
                        : new OrderState.RefundRequest(Instant.ofEpochMilli(refundedAt), Note.of(note)));
    }
}

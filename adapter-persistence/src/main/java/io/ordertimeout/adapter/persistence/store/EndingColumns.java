package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.domain.order.Note;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderState;
import io.ordertimeout.domain.order.Payment;
import io.ordertimeout.domain.value.JsonObject;
import io.ordertimeout.domain.value.Money;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The columns of {@code orders} that only some endings set. Null is both "none" and, in an update, "as it is". */
public record EndingColumns(
        @Nullable String paymentMetadata,
        @Nullable Long paidAmount,
        @Nullable String paidCurrency,
        @Nullable String note,
        @Nullable Long refundedAt) {
    public static final EndingColumns NONE = new EndingColumns(null, null, null, null, null);

    /** In the order of the components, on which {@link #read} relies. */
    static final String COLUMNS = "payment_metadata, paid_amount, paid_currency, note, refunded_at";

    static EndingColumns read(Columns row) throws SQLException {
        return new EndingColumns(
                row.textOrNull(), row.numberOrNull(), row.textOrNull(), row.textOrNull(), row.numberOrNull());
    }

    static EndingColumns of(Order order) {
        Payment payment = order.payment();
        Instant refundedAt = order.refundedAt();
        return new EndingColumns(
                payment == null || payment.metadata() == null
                        ? null
                        : payment.metadata().text(),
                payment == null ? null : payment.money().amount(),
                payment == null ? null : payment.money().currency(),
                order.note(),
                refundedAt == null ? null : refundedAt.toEpochMilli());
    }

    OrderState.Paid toPaid(Instant at, String paymentId) {
        return new OrderState.Paid(
                at,
                new Payment(
                        paymentId,
                        new Money(paidAmount, paidCurrency),
                        paymentMetadata == null ? null : new JsonObject(paymentMetadata)),
                refundedAt == null
                        ? null
                        : new OrderState.RefundRequest(Instant.ofEpochMilli(refundedAt), Note.of(note)));
    }
}

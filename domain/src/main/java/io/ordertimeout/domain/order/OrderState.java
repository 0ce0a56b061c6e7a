package io.ordertimeout.domain.order;

import io.ordertimeout.domain.alarm.FiredBy;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Where an order stands. Each state holds just what is true in it. */
public sealed interface OrderState {
    /** The time of a pending order's next alarm, or when a finished one closed. */
    Instant at();

    record AwaitingReminder(Instant at) implements OrderState {}

    record AwaitingDeadline(Instant at) implements OrderState {}

    /**
     * Past its deadline, waiting for the shop to say whether it was paid.
     *
     * @param attempts how often the shop has been asked
     * @param leased whether an instance is asking now; {@code at} is then the end of its lease
     */
    record AwaitingCheck(
            Instant at,
            FiredBy firedBy,
            int attempts,
            @Nullable Instant firstFailedAt,
            boolean leased) implements OrderState {

        boolean isUnderWay(Instant now) {
            return leased && at.isAfter(now);
        }
    }

    /**
     * Paid for good, even once the shop has asked for a refund.
     *
     * @param payment its money states only what the order's price does not
     */
    record Paid(Instant at, Payment payment, @Nullable RefundRequest refundRequest) implements OrderState {
        public String paymentId() {
            return payment.id();
        }
    }

    /** The shop could not fulfil a paid order. */
    record RefundRequest(Instant at, @Nullable Note note) {}

    record Cancelled(
            Instant at,
            CancelReason reason,
            @Nullable FiredBy firedBy,
            @Nullable Note note) implements OrderState {}
}

package io.ordertimeout.application.paymentcheck;

import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.ChangeListener;
import io.ordertimeout.domain.change.Decision;
import io.ordertimeout.domain.order.DeadlinePolicy;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderChange;
import io.ordertimeout.domain.order.OrderStore;
import io.ordertimeout.domain.order.Payment;
import io.ordertimeout.domain.order.PaymentCheckPolicy;
import java.util.Optional;

/** Applies what came of a payment check to its order, each answer in a transaction of its own. */
record PaymentAnswers(OrderStore orders, DeadlinePolicy policy, PaymentCheckPolicy check, ChangeListener listener) {
    /** An empty result means that the shop was not asked after all. */
    void apply(Order asked, Optional<CallResult<PaymentVerdict>> result) {
        if (result.isEmpty()) {
            changeUnlessMoved(asked, check::releaseLease);
        } else if (!(result.get() instanceof CallResult.Answered<PaymentVerdict> answered)) {
            changeUnlessMoved(
                    asked,
                    policy.unlessPaused(
                            (order, now) -> check.unanswered(order, false, now),
                            (order, now) -> check.unanswered(order, true, now)));
        } else if (!(answered.answer() instanceof PaymentVerdict.Paid paid) || !pay(asked, paid.payment())) {
            // A payment that cannot count leaves the order unpaid. After a crash, the next check ends it.
            changeUnlessMoved(asked, check::unpaid);
        }
    }

    /** Says whether the payment counts. */
    private boolean pay(Order asked, Payment payment) {
        return change(asked, (order, now) -> order.pay(payment, now))
                .filter(change -> change.change().refusal() == null)
                .isPresent();
    }

    /** An answer that comes after its lease ran out may find the order with a new deadline, about which it says nothing. */
    private void changeUnlessMoved(Order asked, Decision<Order> decision) {
        change(
                asked,
                (order, now) -> order.expiresAt().equals(asked.expiresAt())
                        ? decision.decide(order, now)
                        : Change.none(order, now));
    }

    private Optional<OrderChange> change(Order asked, Decision<Order> decision) {
        return orders.change(asked.id(), decision).map(change -> change.publishTo(listener));
    }
}

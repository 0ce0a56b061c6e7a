package io.ordertimeout.domain.order;

import io.ordertimeout.domain.change.Decision;
import java.time.Duration;
import java.time.Instant;

/** The time that buyers get after a pause, in which they could not pay. */
public record Grace(Instant pauseStart, Instant pauseEnd, Instant end) {

    /** A running instance grants a grace well within this time. */
    private static final Duration TIME_TO_GRANT = Duration.ofSeconds(10);

    public Duration length() {
        return Duration.between(pauseEnd, end);
    }

    /** Whether buyers would lose part of it, if it were first granted now. */
    public boolean isLateAt(Instant now) {
        return !length().isZero() && now.isAfter(pauseEnd.plus(TIME_TO_GRANT));
    }

    /** Moves an order to the end of the grace if it is owed that, and otherwise makes the given decision. */
    public Decision<Order> grantOr(Decision<Order> otherwise) {
        return (order, now) -> isOwedTo(order, now) ? order.moveTo(end, now) : otherwise.decide(order, now);
    }

    private boolean isOwedTo(Order order, Instant now) {
        if (order.status() != OrderStatus.PENDING
                || order.createdAt().isAfter(pauseEnd)
                || !order.expiresAt().isBefore(end)
                || !now.isBefore(end)) {
            return false;
        }
        return !order.expiresAt().isBefore(pauseStart) || wasUnansweredAtPauseEnd(order);
    }

    /** A pause usually comes some seconds after the gateway has failed, and is meant for those buyers too. */
    private boolean wasUnansweredAtPauseEnd(Order order) {
        if (!(order.state() instanceof OrderState.AwaitingCheck check)) {
            return false;
        }
        if (check.firstFailedAt() != null) {
            return check.firstFailedAt().isBefore(pauseEnd);
        }
        // It has not been asked yet, or its first question is still open.
        return check.leased() || check.at().isBefore(pauseEnd);
    }
}

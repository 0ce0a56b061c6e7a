package io.ordertimeout.application.dispatch;

import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderState;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.domain.timer.Timer;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An order that has timed out, or a timer that has fired. Lateness, wherever it is shown, runs from {@code dueAt} to
 * that change, and so includes a payment check.
 */
public record Firing(FiredBy by, Instant dueAt) {
    /** Null for any other change. An order that was placed with a deadline in the past is due from its placing. */
    public static @Nullable Firing of(Change<?> change) {
        if (change.before() instanceof Timer before && change.after() instanceof Timer after) {
            return before.firedBy() == null && after.firedBy() != null
                    ? new Firing(after.firedBy(), before.statusAt())
                    : null;
        }
        if (change.before() instanceof Order before
                && before.status() == OrderStatus.PENDING
                && change.after() instanceof Order after
                && after.state() instanceof OrderState.Cancelled cancelled
                && cancelled.firedBy() != null) {
            return new Firing(
                    cancelled.firedBy(),
                    after.expiresAt().isAfter(after.createdAt()) ? after.expiresAt() : after.createdAt());
        }
        return null;
    }
}

package io.ordertimeout.domain.order;

import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.change.Decision;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Says what becomes of a due order at present, given the pause, its grace and the payment check. */
public final class DeadlinePolicy {

    private final PauseStore pauses;
    private final PaymentCheckStore checks;
    private final boolean hasOwnPaymentCheck;
    private final Duration defaultTimeout;
    private final Clock clock;

    public DeadlinePolicy(
            PauseStore pauses,
            PaymentCheckStore checks,
            boolean hasOwnPaymentCheck,
            Duration defaultTimeout,
            Clock clock) {
        this.pauses = pauses;
        this.checks = checks;
        this.hasOwnPaymentCheck = hasOwnPaymentCheck;
        this.defaultTimeout = defaultTimeout;
        this.clock = clock;
    }

    public boolean isPaused() {
        return pauses.current().isPresent();
    }

    /** An instance without a payment check obeys one that another instance has had, as during a rollout. */
    public boolean requiresPaymentCheck() {
        return hasOwnPaymentCheck || checks.isRequired();
    }

    /** The decision about an order whose alarm has fired. */
    Decision<Order> onAlarm(FiredBy firedBy) {
        return unlessPaused(
                Decision.chosenWhenLocked(() -> {
                    OnDeadline action = requiresPaymentCheck() ? OnDeadline.CHECK_PAYMENT : OnDeadline.CANCEL;
                    return (order, now) -> order.onAlarm(firedBy, action, now);
                }),
                (order, now) -> order.onAlarm(firedBy, OnDeadline.HOLD, now));
    }

    /**
     * Picks one of two decisions by the pause. Just after a pause, an order that is owed the grace gets that instead, so
     * that no instance ends it before the grace has reached every order. A grace that has run out ungranted holds like the pause, until it is begun anew.
     */
    public Decision<Order> unlessPaused(Decision<Order> running, Decision<Order> paused) {
        return Decision.chosenWhenLocked(() -> pauses.latest()
                .map(pause -> graceAfter(pause)
                        .filter(grace -> !(isOver(grace) && grace.isLateAt(clock.instant())))
                        .map(grace -> grace.grantOr(running.whenLocked()))
                        .orElse(paused))
                .orElse(running));
    }

    /** After that, an order that the pause held back gets no more time. */
    public boolean isOver(Grace grace) {
        return !grace.end().isAfter(clock.instant());
    }

    /** The pause as if it had lasted until now, with the same grace. Empty unless that grace is late. */
    public Optional<Pause> prolongedIfLate(Grace grace) {
        Instant now = clock.instant();
        return grace.isLateAt(now) ? Optional.of(new Pause(grace.pauseStart(), now, grace.length())) : Optional.empty();
    }

    /** Empty while the pause holds. */
    public Optional<Grace> graceAfter(Pause pause) {
        return pause.graceAt(clock.instant(), defaultTimeout);
    }
}

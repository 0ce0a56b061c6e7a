package io.ordertimeout.application.delivery;

import io.ordertimeout.application.delivery.Outbox.Claim;
import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.application.loop.RateLimitedLog;
import io.ordertimeout.domain.change.EventDetail;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderState;
import java.time.Clock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs one receiver's failed calls and dead deliveries, each with its order or timer. */
final class FailedDeliveryLog {
    private static final Logger LOG = LoggerFactory.getLogger(FailedDeliveryLog.class);

    private final Receiver receiver;
    private final String name;
    private final RateLimitedLog failures;
    private final RateLimitedLog deaths;

    FailedDeliveryLog(Receiver receiver, Clock clock) {
        this.receiver = receiver;
        this.name = Receiver.describe(receiver.name());
        this.failures = new RateLimitedLog(LOG::warn, "calls to the " + name + " have failed", clock);
        this.deaths = new RateLimitedLog(LOG::error, "deliveries to the " + name + " are dead", clock);
    }

    void listFailed(Claim first, int events, CallResult.Failed<?> failure) {
        failures.log(
                "The " + name + " failed for a list of " + events + " events, starting with " + describe(first.event())
                        + attempt(first.row().attempts() + 1)
                        + (failure.isDeadlock()
                                ? " in a deadlock, so it gets shorter lists, one at a time: "
                                : ", so the list is split: ")
                        + failure.error(),
                failure.cause());
    }

    void eventFailed(Event event, OutboxRow outcome, CallResult.Failed<?> failure) {
        String line = "The " + name + " failed for " + describe(event) + attempt(outcome.attempts());
        if (outcome.status() == DeliveryStatus.DEAD) {
            deaths.log(
                    line + ", so the delivery " + new DeliveryId(event.position(), receiver.name()).text()
                            + " is dead until it is replayed: " + failure.error(),
                    failure.cause());
        } else {
            failures.log(line + ", and is tried again at " + outcome.dueAt() + ": " + failure.error(), failure.cause());
        }
    }

    void deadlocked(Claim claim, CallResult.Failed<?> failure) {
        failures.log(
                "The " + name + " met a deadlock for " + describe(claim.event()) + ", and is tried again at once: "
                        + failure.error(),
                failure.cause());
    }

    boolean isHoldingBack() {
        return failures.isHoldingBack() || deaths.isHoldingBack();
    }

    void flushIfDue() {
        failures.flushIfDue();
        deaths.flushIfDue();
    }

    void flush() {
        failures.flush();
        deaths.flush();
    }

    private String attempt(int number) {
        return " (attempt " + number + " of " + (receiver.retryDelays().size() + 1) + ")";
    }

    private static String describe(Event event) {
        if (event instanceof Event.OfTimer fired) {
            return "the timer " + fired.timer().id().path();
        }
        if (event instanceof Event.OfSubject brief) {
            return (event.detail().type() == EventType.TIMER_FIRED ? "the timer " : "the order ") + brief.subject();
        }
        Order order = ((Event.OfOrder) event).order().order();
        String payment = order.state() instanceof OrderState.Paid paid ? paid.paymentId() : null;
        if (event.detail() instanceof EventDetail.Refund refund) {
            payment = refund.paymentId();
        }
        return "the order " + order.id() + (payment == null ? "" : " and its payment " + payment);
    }
}

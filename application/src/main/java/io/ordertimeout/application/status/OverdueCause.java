package io.ordertimeout.application.status;

import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.value.Durations;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** Why something has been due for too long, each with its own cure. */
enum OverdueCause {
    PAUSED("timeouts are paused", "POST /v1/timeouts/resume"),
    PAYMENT_CHECK_FAILING(
            "the payment check gives no answer",
            "See that an instance has the check, that it is up, and its URL, secret and answer. Until it answers, orders stay pending."),
    PAYMENT_CHECK_BEHIND(
            "orders wait for their payment check",
            "See that an instance has the check. Each ends at most order-timeout.payment-check.max-concurrency orders in the time of one answer; raise it if the shop can take more."),
    BACKLOG(
            "more has fallen due than has been worked off",
            "A burst drains by itself. If the number does not fall, look at the database's load, and for a long transaction on the order_timeout_ tables.");

    private final String because;
    private final String cure;

    OverdueCause(String because, String cure) {
        this.because = because;
        this.cure = cure;
    }

    static OverdueCause of(boolean paused, BacklogCounts counts) {
        if (paused) {
            return PAUSED;
        }
        if (counts.hasUnansweredCheck()) {
            return PAYMENT_CHECK_FAILING;
        }
        return counts.awaitingCheck() > 0 ? PAYMENT_CHECK_BEHIND : BACKLOG;
    }

    HealthIssue issue(Duration oldest) {
        return new HealthIssue(
                        "overdue",
                        "Something has been due for " + Durations.format(oldest.truncatedTo(ChronoUnit.SECONDS))
                                + ", because " + because + ".",
                        cure)
                .with("seconds", oldest.toSeconds())
                .with("cause", name().toLowerCase(Locale.ROOT));
    }
}

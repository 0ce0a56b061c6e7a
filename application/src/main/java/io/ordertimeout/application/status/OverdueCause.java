package io.ordertimeout.application.status;

import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.value.Durations;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** Why something has been due for too long. */
enum OverdueCause {
    PAUSED("timeouts are paused"),
    PAYMENT_CHECK_FAILING("the payment check gives no answer"),
    PAYMENT_CHECK_BEHIND("orders wait for their payment check"),
    BACKLOG("more has fallen due than has been worked off");

    private final String because;

    OverdueCause(String because) {
        this.because = because;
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
                                + ", because " + because + ".")
                .with("seconds", oldest.toSeconds())
                .with("cause", name().toLowerCase(Locale.ROOT));
    }
}

package io.ordertimeout.application.order;

import io.ordertimeout.application.search.OrderSearch;
import io.ordertimeout.application.search.TimeRange;
import io.ordertimeout.application.status.BacklogCounts;
import io.ordertimeout.domain.order.Grace;
import io.ordertimeout.domain.order.Pause;
import io.ordertimeout.domain.order.PauseStore;
import io.ordertimeout.domain.port.InboundPort;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/** Says what ending the pause now would do, so that an operator can choose the grace. */
@InboundPort
public final class PreviewResume {
    /**
     * What the pause holds.
     *
     * @param grace what buyers get unless the resume gives another
     * @param owedGrace orders that fell due in the pause, or await their payment check; without a grace they time out at once
     * @param overdueBefore orders that were overdue before the pause began, and time out at once
     */
    public record Preview(Duration grace, long owedGrace, long overdueBefore) {}

    private final PauseStore pauses;
    private final OrderSearch orders;
    private final BacklogCounts counts;
    private final Duration defaultTimeout;
    private final Clock clock;

    public PreviewResume(
            PauseStore pauses, OrderSearch orders, BacklogCounts counts, Duration defaultTimeout, Clock clock) {
        this.pauses = pauses;
        this.orders = orders;
        this.counts = counts;
        this.defaultTimeout = defaultTimeout;
        this.clock = clock;
    }

    /** All zero where there is no pause. */
    public Preview preview() {
        return pauses.current().map(this::previewOf).orElse(new Preview(Duration.ZERO, 0, 0));
    }

    private Preview previewOf(Pause pause) {
        Instant now = clock.instant();
        long since = pause.since().toEpochMilli();
        Grace grace = new Pause(pause.since(), now, pause.grace())
                .graceAt(now, defaultTimeout)
                .orElseThrow();
        return new Preview(
                Duration.between(now, grace.end()),
                orders.countDue(new TimeRange(since, now.toEpochMilli() + 1), now) + counts.awaitingCheck(),
                orders.countDue(new TimeRange(Long.MIN_VALUE, since), now));
    }
}

package io.ordertimeout.adapter.polling;

import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.alarm.TimeoutPort;
import java.time.Clock;
import java.time.Duration;

/** Makes the polling backend, and the sweep. */
public final class PollingBackend {
    public static final String NAME = "polling";

    /** How overdue an alarm must be: a healthy backend fires it first, yet the sweep has most of the promised two seconds left. */
    private static final Duration SWEEP_DELAY = Duration.ofMillis(600);

    private static final Duration SWEEP_INTERVAL = Duration.ofMillis(800);

    private PollingBackend() {}

    public static TimeoutPort create(Duration interval, AlarmSource source, Clock clock) {
        return new Poller(new FiredBy(NAME), interval, Duration.ZERO, source, clock);
    }

    /** The safety net: it fires whatever another backend has missed. */
    public static TimeoutPort sweep(AlarmSource source, Clock clock) {
        return new Poller(FiredBy.SWEEP, SWEEP_INTERVAL, SWEEP_DELAY, source, clock);
    }
}

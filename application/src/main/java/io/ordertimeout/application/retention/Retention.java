package io.ordertimeout.application.retention;

import io.ordertimeout.application.loop.Loop;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.DueAlarmHandler;
import java.time.Clock;
import java.time.Duration;
import java.util.stream.Stream;

/** Deletes what is old, a small batch at a time, and waits while many alarms are due. */
public final class Retention implements Loop.Pass {
    private static final Duration BETWEEN_BATCHES = Duration.ofMillis(20);
    private static final Duration WHEN_DONE = Duration.ofSeconds(1);
    private static final int MOST_ALARMS_WAITING = 100;

    private final Purger purger;
    private final Duration age;
    private final DueAlarmHandler handler;
    private final Clock clock;

    public Retention(Purger purger, Duration age, DueAlarmHandler handler, Clock clock) {
        this.purger = purger;
        this.age = age;
        this.handler = handler;
        this.clock = clock;
    }

    @Override
    public Duration run() {
        if (Stream.of(AlarmKind.values()).mapToInt(handler::backlog).sum() > MOST_ALARMS_WAITING) {
            return BETWEEN_BATCHES;
        }
        return purger.deleteSome(clock.instant().minus(age)) ? BETWEEN_BATCHES : WHEN_DONE;
    }
}

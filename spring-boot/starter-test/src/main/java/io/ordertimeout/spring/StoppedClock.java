package io.ordertimeout.spring;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/** Stands still, in whole milliseconds, until it is set. */
final class StoppedClock extends Clock {

    private volatile Instant now;

    StoppedClock(Instant start) {
        this.now = start.truncatedTo(ChronoUnit.MILLIS);
    }

    void set(Instant instant) {
        now = instant;
    }

    @Override
    public Instant instant() {
        return now;
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        throw new UnsupportedOperationException("No result may depend on a zone");
    }
}

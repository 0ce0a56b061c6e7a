package io.ordertimeout.spring;

import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Stands still, in whole milliseconds, until it is set. */
final class StoppedClock implements InstantSource {

    private static final Set<Instant> SHOWN = ConcurrentHashMap.newKeySet();

    private volatile Instant now;

    StoppedClock(Instant start) {
        this.now = start.truncatedTo(ChronoUnit.MILLIS);
        SHOWN.add(now);
    }

    /** Whether any such clock of this JVM has stood there, which tells a test's own timestamps from others. */
    static boolean hasShown(Instant instant) {
        return SHOWN.contains(instant);
    }

    void set(Instant instant) {
        SHOWN.add(instant);
        now = instant;
    }

    @Override
    public Instant instant() {
        return now;
    }
}

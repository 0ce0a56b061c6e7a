package io.ordertimeout.application.loop;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Logs each line of one kind while they are few. In a mass it logs the first ones, and then only how many followed. */
public final class RateLimitedLog {
    private static final Duration WINDOW = Duration.ofSeconds(10);
    private static final int LINES_PER_WINDOW = 20;

    private final BiConsumer<String, @Nullable Throwable> log;
    private final String what;
    private final Clock clock;
    private Instant windowEnd = Instant.MIN;
    private long lines;

    /** {@code what} follows the count, as in "250 more deliveries are dead". */
    public RateLimitedLog(BiConsumer<String, @Nullable Throwable> log, String what, Clock clock) {
        this.log = log;
        this.what = what;
        this.clock = clock;
    }

    public synchronized void log(String line, @Nullable Throwable cause) {
        flushIfDue();
        if (lines == 0) {
            windowEnd = clock.instant().plus(WINDOW);
        }
        if (++lines <= LINES_PER_WINDOW) {
            // A shop's own text, such as a payment id, must not start a line of its own.
            log.accept(line.replaceAll("\\p{Cc}+", " "), cause);
        }
    }

    /** Call it now and then, so that the count of a mass that has ended does not wait for the next line. */
    public synchronized void flushIfDue() {
        if (lines > 0 && !clock.instant().isBefore(windowEnd)) {
            flush();
        }
    }

    /** Whether a count is still to be logged. */
    public synchronized boolean isHoldingBack() {
        return lines > LINES_PER_WINDOW;
    }

    public synchronized void flush() {
        if (lines > LINES_PER_WINDOW) {
            log.accept((lines - LINES_PER_WINDOW) + " more " + what, null);
        }
        lines = 0;
    }
}

package io.ordertimeout.benchmarks.environment;

import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;

/** Waits that always end. */
public final class Waits {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(20);

    private Waits() {}

    /** Says whether the condition came true in time. */
    public static boolean until(Duration limit, BooleanSupplier condition) {
        long end = System.nanoTime() + limit.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - end > 0) {
                return false;
            }
            rest(POLL_INTERVAL);
        }
        return true;
    }

    public static void restUntil(Instant moment) {
        rest(Duration.ofMillis(Math.max(0, moment.toEpochMilli() - System.currentTimeMillis())));
    }

    public static void rest(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}

package io.ordertimeout.systemtests.soak;

import java.util.concurrent.TimeUnit;

/** Sleeps without a checked exception. */
final class Sleep {
    private Sleep() {}

    static void until(long epochMillis) {
        millis(epochMillis - System.currentTimeMillis());
    }

    static void millis(long millis) {
        try {
            TimeUnit.MILLISECONDS.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}

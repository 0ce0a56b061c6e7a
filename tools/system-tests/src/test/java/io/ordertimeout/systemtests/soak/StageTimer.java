package io.ordertimeout.systemtests.soak;

import java.time.Duration;

/** Prints how long each stage of a run took, as it ends. */
final class StageTimer {
    private long stageBegan = System.nanoTime();

    void ended(String stage) {
        long now = System.nanoTime();
        System.out.println(stage + ": " + Duration.ofNanos(now - stageBegan).toSeconds() + " s");
        stageBegan = now;
    }
}

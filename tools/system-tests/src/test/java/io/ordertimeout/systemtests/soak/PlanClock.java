package io.ordertimeout.systemtests.soak;

/** The time by which a plan's faults begin. It starts at zero, and several restarts may stop it at once. */
final class PlanClock {
    private long lastTick = System.currentTimeMillis();
    private long elapsed;
    private int stops;

    void sleepUntil(long millis) {
        for (long left = millis - tick(0); left > 0; left = millis - tick(0)) {
            Sleep.millis(Math.max(left, 10));
        }
    }

    void stopDuring(Runnable work) {
        tick(1);
        try {
            work.run();
        } finally {
            tick(-1);
        }
    }

    private synchronized long tick(int moreStops) {
        long now = System.currentTimeMillis();
        if (stops == 0) {
            elapsed += now - lastTick;
        }
        lastTick = now;
        stops += moreStops;
        return elapsed;
    }
}

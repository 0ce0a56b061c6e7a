package io.ordertimeout.spring.autoconfigure;

import org.springframework.context.SmartLifecycle;

/**
 * Starts and stops one piece of background work with the application context. The worker's own bean has
 * {@code destroyMethod = ""}, so that it is closed once, here.
 */
final class BackgroundWork implements SmartLifecycle {
    /** Work starts in this order, before the web server takes calls, and stops in reverse, after its last answer. */
    enum Phase {
        FEED,
        /** Receivers register before anything fires, so that a new one misses no event. */
        DELIVERY,
        PAYMENT_CHECK,
        DUE_ALARMS,
        BACKEND,
        SWEEP,
        GRACE,
        RETENTION
    }

    private final Phase phase;
    private final Runnable start;
    private final Runnable stop;
    private volatile boolean running;

    BackgroundWork(Phase phase, Runnable start, Runnable stop) {
        this.phase = phase;
        this.start = start;
        this.stop = stop;
    }

    @Override
    public void start() {
        // Set first, so that work which fails halfway through its start is stopped too.
        running = true;
        start.run();
    }

    @Override
    public void stop() {
        running = false;
        stop.run();
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    /** A closed worker cannot start again, so Spring must not stop it while a test context waits in its cache. */
    @Override
    public boolean isPauseable() {
        return false;
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // The order of the constants is their meaning.
    public int getPhase() {
        return phase.ordinal();
    }
}

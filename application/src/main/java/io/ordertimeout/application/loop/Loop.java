package io.ordertimeout.application.loop;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Repeats one pass of work, on a thread that it holds only during the pass. No failure ends it, and it is never interrupted, since an interrupt during
 * SQL closes an H2 file. It can be started again after it was closed.
 */
public final class Loop implements AutoCloseable {
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMillis(500);
    private static final Duration LONGEST_CLOSE = Duration.ofSeconds(15);

    /** One bounded piece of work. Tests call it directly, with a stepped clock. */
    @FunctionalInterface
    public interface Pass {
        /** Returns how long to pause before the next pass. */
        Duration run();
    }

    private enum State {
        PASSING,
        PAUSED,
        /** Like a pause, but no wake-up ends it. */
        BACKING_OFF
    }

    private final Pass pass;
    private final SharedThreads threads;
    private final FailureLog failures;
    private volatile boolean running;
    private volatile boolean woken;
    private State state = State.PAUSED;
    private @Nullable Future<?> nextPass;

    public Loop(String name, Pass pass) {
        this.pass = pass;
        this.threads = new SharedThreads(name);
        this.failures = new FailureLog(name);
    }

    public synchronized void start() {
        running = true;
        if (beginPassing()) {
            threads.execute(this::repeat);
        }
    }

    public boolean isRunning() {
        return running;
    }

    /** Ends the current pause, or skips the next one if a pass is under way. Cheap enough for every request. */
    public void wake() {
        if (!woken) {
            synchronized (this) {
                woken = true;
                if (state == State.PAUSED && beginPassing()) {
                    threads.execute(this::repeat);
                }
            }
        }
    }

    /** Lets the current pass finish. */
    @Override
    public synchronized void close() {
        running = false;
        cancelNextPass();
        long end = System.nanoTime() + LONGEST_CLOSE.toNanos();
        try {
            while (state == State.PASSING && end - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized boolean beginPassing() {
        if (!running || state == State.PASSING) {
            return false;
        }
        state = State.PASSING;
        cancelNextPass();
        return true;
    }

    private void repeat() {
        boolean again = true;
        while (again) {
            woken = false;
            try {
                Duration pause = pass.run();
                failures.recovered();
                again = continuesAtOnce(pause, State.PAUSED);
            } catch (RuntimeException | Error e) {
                again = continuesAtOnce(PAUSE_AFTER_FAILURE, State.BACKING_OFF);
                failures.failed(e);
            }
        }
    }

    private synchronized boolean continuesAtOnce(Duration pause, State otherwise) {
        if (running && otherwise == State.PAUSED && (woken || pause.isZero())) {
            return true;
        }
        state = otherwise;
        notifyAll();
        if (running) {
            nextPass = threads.executeAfter(pause, () -> {
                if (beginPassing()) {
                    repeat();
                }
            });
        }
        return false;
    }

    private void cancelNextPass() {
        if (nextPass != null) {
            nextPass.cancel(false);
        }
    }
}

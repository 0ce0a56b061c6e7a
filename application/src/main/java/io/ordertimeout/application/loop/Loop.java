package io.ordertimeout.application.loop;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A thread that repeats one pass of work. No failure ends it, and it is never interrupted, since an interrupt during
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

    private record Running(Thread thread, CountDownLatch closed) {}

    private final String name;
    private final Pass pass;
    private final FailureLog failures;
    private final Semaphore wakeUps = new Semaphore(0);
    private volatile @Nullable Running running;

    public Loop(String name, Pass pass) {
        this.name = name;
        this.pass = pass;
        this.failures = new FailureLog(name);
    }

    public void start() {
        CountDownLatch closed = new CountDownLatch(1);
        Thread thread = new DaemonThreads(name).newThread(() -> repeatUntil(closed));
        running = new Running(thread, closed);
        thread.start();
    }

    public boolean isRunning() {
        return running != null;
    }

    /** Ends the current pause, or skips the next one if a pass is under way. Cheap enough for every request. */
    public void wake() {
        if (wakeUps.availablePermits() == 0) {
            wakeUps.release();
        }
    }

    /** Lets the current pass finish. */
    @Override
    public void close() {
        Running current = running;
        if (current == null) {
            return;
        }
        running = null;
        current.closed().countDown();
        wakeUps.release();
        try {
            current.thread().join(LONGEST_CLOSE.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void repeatUntil(CountDownLatch closed) {
        try {
            while (closed.getCount() > 0) {
                passAndPause(closed);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void passAndPause(CountDownLatch closed) throws InterruptedException {
        try {
            Duration pause = pass.run();
            failures.recovered();
            if (wakeUps.tryAcquire(pause.toNanos(), TimeUnit.NANOSECONDS)) {
                wakeUps.drainPermits();
            }
        } catch (RuntimeException | Error e) {
            failures.failed(e);
            closed.await(PAUSE_AFTER_FAILURE.toMillis(), TimeUnit.MILLISECONDS);
        }
    }
}

package io.ordertimeout.adapter.persistence.database;

import io.ordertimeout.domain.change.StoreUnavailableException;
import io.ordertimeout.domain.change.UnavailableReason;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Lets only so many callers run at once, first come first served. One that waits too long is told to try again. */
public final class Bulkhead {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(3);

    private final Semaphore free;
    private final Duration longestWait;

    public Bulkhead(int atOnce) {
        this(atOnce, LONGEST_WAIT);
    }

    Bulkhead(int atOnce, Duration longestWait) {
        this.free = new Semaphore(atOnce, true);
        this.longestWait = longestWait;
    }

    public <R> R run(Supplier<R> work) {
        enter();
        try {
            return work.get();
        } finally {
            leave();
        }
    }

    public void enter() {
        try {
            if (!free.tryAcquire(longestWait.toMillis(), TimeUnit.MILLISECONDS)) {
                throw new StoreUnavailableException(UnavailableReason.BUSY, "too many transactions are waiting", null);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StoreUnavailableException(
                    UnavailableReason.BUSY, "the wait for a transaction was interrupted", e);
        }
    }

    public void leave() {
        free.release();
    }
}

package io.ordertimeout.application.endpoint;

import io.ordertimeout.application.loop.SharedThreads;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/**
 * Gives up calls to code in this JVM at their timeout. The code runs on its caller's thread, and may never return, so the
 * watchdog reports the result in its place.
 */
final class Watchdog {
    /** Each call that was given up keeps its thread until it returns. With this many, new calls fail. */
    private static final int MOST_GIVEN_UP = 64;

    private final Duration timeout;
    private final SharedThreads threads = new SharedThreads("watchdog");
    private final IdentityHashMap<Call<?>, Thread> underWay = new IdentityHashMap<>();
    private int givenUp;

    Watchdog(Duration timeout) {
        this.timeout = timeout;
    }

    /** Returns the call's result. If it was given up it returns nothing, and {@code onTimeout} runs on another thread. */
    <T> Optional<CallResult<T>> run(Call<T> call, Consumer<CallResult<T>> onTimeout) {
        if (!begin(call)) {
            return Optional.of(new CallResult.Failed<>("too many earlier calls have never returned", Duration.ZERO));
        }
        Future<?> limit = threads.executeAfter(timeout, () -> {
            if (giveUp(call)) {
                try {
                    call.abort().run();
                } finally {
                    onTimeout.accept(new CallResult.Failed<>(
                            "it did not return within its timeout", Duration.ZERO, new TimeoutException(), false));
                }
            }
        });
        CallResult<T> result = call.work().get();
        limit.cancel(false);
        return end(call) ? Optional.of(result) : Optional.empty();
    }

    synchronized void interruptAll() {
        underWay.values().forEach(Thread::interrupt);
    }

    private synchronized boolean begin(Call<?> call) {
        return givenUp < MOST_GIVEN_UP && underWay.put(call, Thread.currentThread()) == null;
    }

    private synchronized boolean giveUp(Call<?> call) {
        Thread thread = underWay.remove(call);
        if (thread != null) {
            givenUp++;
            thread.interrupt();
        }
        return thread != null;
    }

    /** Says whether it has ended in time. */
    private synchronized boolean end(Call<?> call) {
        // An interrupt must not reach the next work of this thread.
        Thread.interrupted();
        boolean inTime = underWay.remove(call) != null;
        if (!inTime) {
            givenUp--;
        }
        return inTime;
    }
}

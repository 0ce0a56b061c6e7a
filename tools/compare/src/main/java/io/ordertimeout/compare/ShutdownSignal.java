package io.ordertimeout.compare;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Holds the JVM's shutdown until this is closed, so that the comparison can unwind and clean up as after any failure. */
final class ShutdownSignal implements AutoCloseable {
    private final CountDownLatch received = new CountDownLatch(1);
    private final CompletableFuture<Boolean> cleanedUp = new CompletableFuture<>();

    ShutdownSignal() {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            received.countDown();
            cleanedUp.completeOnTimeout(false, 1, TimeUnit.MINUTES).join();
        }));
    }

    /** Counts down on SIGINT or SIGTERM. */
    CountDownLatch received() {
        return received;
    }

    @Override
    public void close() {
        cleanedUp.complete(true);
    }
}

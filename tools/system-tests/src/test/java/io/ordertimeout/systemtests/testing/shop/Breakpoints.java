package io.ordertimeout.systemtests.testing.shop;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Holds the threads that reach an armed breakpoint, until the process is killed. */
final class Breakpoints {
    private final Map<Breakpoint, CompletableFuture<Void>> armed = new ConcurrentHashMap<>();

    /** Returns once a thread is held there. */
    void armAndAwait(Breakpoint breakpoint) {
        armed.computeIfAbsent(breakpoint, first -> new CompletableFuture<>()).join();
    }

    void reach(Breakpoint breakpoint) {
        CompletableFuture<Void> reached = armed.get(breakpoint);
        if (reached != null) {
            reached.complete(null);
            new CompletableFuture<Void>().join();
        }
    }

    void reachAfterCommit(Breakpoint breakpoint) {
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                reach(breakpoint);
            }
        });
    }
}

package io.ordertimeout.compare.shop;

import io.ordertimeout.adapter.persistence.dialect.Chunks;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The threads on which a hand-written trigger cancels orders, with a transaction for each batch. */
public final class CancelWorkers implements AutoCloseable {
    private final ExecutorService threads;
    private final Consumer<List<String>> transaction;
    private volatile boolean closed;

    /** {@code transaction} cancels those of a batch that are still open, and commits. */
    public CancelWorkers(int count, Consumer<List<String>> transaction) {
        // A task that comes after the shutdown runs on the caller, and does nothing.
        this.threads = new ThreadPoolExecutor(
                count, count, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), (task, pool) -> task.run());
        this.transaction = transaction;
    }

    /** Hands the order to a worker, which cancels it unless it has ended. */
    public void cancelSoon(String id) {
        threads.execute(() -> cancel(List.of(id)));
    }

    /** Shares the batches among the workers. The result completes when all are committed. */
    public CompletableFuture<Void> cancelInBatches(List<String> ids, int batchSize) {
        return CompletableFuture.allOf(Chunks.of(ids, batchSize).stream()
                .map(batch -> CompletableFuture.runAsync(() -> cancel(batch), threads))
                .toArray(CompletableFuture<?>[]::new));
    }

    /** Drops the work that is still queued. */
    @Override
    public void close() {
        closed = true;
        threads.shutdown();
        try {
            threads.awaitTermination(15, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void cancel(List<String> ids) {
        if (!closed) {
            transaction.accept(ids);
        }
    }
}

package io.ordertimeout.spring.testing;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Runs numbered tasks side by side. A failure of any is the caller's. */
public final class Concurrently {
    private Concurrently() {}

    public static <T> List<T> run(int tasks, int threads, IntFunction<T> task) {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            List<CompletableFuture<T>> results = IntStream.range(0, tasks)
                    .mapToObj(i -> CompletableFuture.supplyAsync(() -> task.apply(i), pool))
                    .toList();
            return results.stream().map(CompletableFuture::join).toList();
        } finally {
            pool.shutdown();
        }
    }
}

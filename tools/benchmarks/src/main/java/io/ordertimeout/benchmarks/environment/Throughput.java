package io.ordertimeout.benchmarks.environment;

import java.util.Iterator;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shares tasks among threads, and times them. */
public final class Throughput {
    private Throughput() {}

    /** Returns the tasks done each second. The first failure ends the work and is thrown. */
    public static <T> double perSecond(int threads, Stream<T> tasks, Consumer<T> work) {
        Iterator<T> left = tasks.iterator();
        AtomicInteger done = new AtomicInteger();
        AtomicBoolean failed = new AtomicBoolean();
        Runnable worker = () -> {
            try {
                for (T task = next(left); task != null && !failed.get(); task = next(left)) {
                    work.accept(task);
                    done.incrementAndGet();
                }
            } catch (RuntimeException e) {
                failed.set(true);
                throw e;
            }
        };
        long began = System.nanoTime();
        CompletableFuture.allOf(Stream.generate(
                                () -> CompletableFuture.runAsync(worker, job -> new Thread(job).start()))
                        .limit(threads)
                        .toArray(CompletableFuture<?>[]::new))
                .join();
        return done.get() * 1e9 / (System.nanoTime() - began);
    }

    private static <T> @Nullable T next(Iterator<T> tasks) {
        synchronized (tasks) {
            return tasks.hasNext() ? tasks.next() : null;
        }
    }
}

package io.ordertimeout.adapter.persistence.store;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/**
 * Keeps counting cheap. A small count is made afresh each time. A large one is reused for fifty times as long as it took, so it
 * costs the database at most 2% of a core however often it is asked for.
 */
final class CountCache<T> {
    static final int SMALL = 1_000;

    private static final int REUSE_FACTOR = 50;

    /** A count that is this quick is never reused. */
    private static final long QUICK_NANOS = Duration.ofMillis(10).toNanos();

    private record Counted<T>(T value, long goodUntilNanos) {}

    private final ToLongFunction<T> rowsRead;
    private final Map<String, Counted<T>> last = new ConcurrentHashMap<>();

    CountCache(ToLongFunction<T> rowsRead) {
        this.rowsRead = rowsRead;
    }

    T get(String name, Supplier<T> count) {
        Counted<T> known = last.get(name);
        long start = System.nanoTime();
        if (known != null && known.goodUntilNanos() - start > 0) {
            return known.value();
        }
        T value = count.get();
        long took = System.nanoTime() - start;
        boolean isCheap = took < QUICK_NANOS || rowsRead.applyAsLong(value) <= SMALL;
        last.put(name, new Counted<>(value, start + (isCheap ? 0 : took * REUSE_FACTOR)));
        return value;
    }

    void forget(String name) {
        last.remove(name);
    }
}

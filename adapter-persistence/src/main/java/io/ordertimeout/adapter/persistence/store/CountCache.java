package io.ordertimeout.adapter.persistence.store;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntToLongFunction;

/**
 * Keeps counting cheap. A small count is made afresh each time. A large one is reused for fifty times as long as it took,
 * so it costs the database at most 2% of a core however often it is asked for.
 */
final class CountCache {
    /** The limit that asks a query to count every row. */
    public static final int ALL = Integer.MAX_VALUE;

    private static final int SMALL = 1_001;
    private static final int REUSE_FACTOR = 50;
    /** A count that is this quick is never reused. */
    private static final long QUICK_NANOS = Duration.ofMillis(10).toNanos();

    private record Count(long value, long goodUntilNanos) {}

    private final Map<String, Count> large = new ConcurrentHashMap<>();

    /**
     * Returns the count under this name.
     *
     * @param countUpTo a query that stops counting at the number that it is given
     */
    long count(String name, IntToLongFunction countUpTo) {
        long small = countUpTo.applyAsLong(SMALL);
        if (small < SMALL) {
            large.remove(name);
            return small;
        }
        Count known = large.get(name);
        long start = System.nanoTime();
        if (known != null && known.goodUntilNanos() - start > 0) {
            return known.value();
        }
        long value = countUpTo.applyAsLong(ALL);
        long took = System.nanoTime() - start;
        large.put(name, new Count(value, start + (took < QUICK_NANOS ? 0 : took * REUSE_FACTOR)));
        return value;
    }
}

package io.ordertimeout.compare.run;

import org.jspecify.annotations.Nullable;

/**
 * What a variant asked of its servers and of the heap. Null is not measured.
 *
 * @param sqlPerOrder statements and commits, from an order's placing to its end, with background work shared out
 * @param heapMb what the heap gives up when the variant stops, with the backlog waiting
 * @param redisMb what Redis grew by as the backlog was placed
 */
public record Cost(
        @Nullable Double sqlPerOrder,
        @Nullable Double redisPerOrder,
        @Nullable Double idleSqlPerSecond,
        @Nullable Double idleRedisPerSecond,
        @Nullable Double heapMb,
        @Nullable Double redisMb) {}

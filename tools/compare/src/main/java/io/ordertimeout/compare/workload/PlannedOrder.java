package io.ordertimeout.compare.workload;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One order's part in a workload. Its times count from the start of the run.
 *
 * @param placeAt null if it is placed before the run starts
 * @param payAt null if it is left to time out
 */
public record PlannedOrder(
        String id,
        @Nullable Duration placeAt,
        @Nullable Duration payAt,
        Duration dueAt,
        @Nullable String metadata) {}

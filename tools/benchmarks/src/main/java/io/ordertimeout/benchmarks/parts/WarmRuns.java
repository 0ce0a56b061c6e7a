package io.ordertimeout.benchmarks.parts;

import io.ordertimeout.adapter.persistence.dialect.Chunks;
import java.util.List;
import java.util.function.Function;

/** Repeats a measurement on fresh orders, and drops the first run, which warms the JVMs up. */
final class WarmRuns {
    private WarmRuns() {}

    static <T, R> List<R> of(List<T> orders, int ordersPerRun, Function<List<T>, R> run) {
        List<R> all = Chunks.of(orders, ordersPerRun).stream().map(run).toList();
        return all.subList(1, all.size());
    }
}

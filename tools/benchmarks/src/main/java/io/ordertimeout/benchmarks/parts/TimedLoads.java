package io.ordertimeout.benchmarks.parts;

import io.ordertimeout.benchmarks.contender.ContenderResult;
import io.ordertimeout.benchmarks.contender.ContenderRun;
import io.ordertimeout.benchmarks.report.Figure;
import io.ordertimeout.compare.workload.PlannedOrder;
import java.time.Duration;
import java.util.List;

/** The workloads that are timed, alike for every contender. */
record TimedLoads(BenchOptions options, String name, ContenderRun run) {
    private static final int WARM_UP_SECONDS = 2;

    /** A burst has one deadline, so {@code --untuned} gets its mixed timeouts from further orders that only wait. */
    ContenderResult burst(int size) {
        if (options.untuned) {
            run.load(size / 10);
        }
        return repeat(options.workloads().burst(size));
    }

    /** The waiting orders must have been placed. */
    ContenderResult steady() {
        ContenderResult warmUp = new ContenderResult(
                name, List.of(run.play(spread(options, WARM_UP_SECONDS), patience())), "the warm-up only");
        return warmUp.leftOpen() > 0 ? warmUp : repeat(spread(options, options.steadySeconds));
    }

    static String steadyTitle(BenchOptions options) {
        return options.rate + " due a second over " + Figure.number(options.waiting) + " waiting";
    }

    static List<PlannedOrder> spread(BenchOptions options, int seconds) {
        return options.workloads().spread(options.rate * seconds, Duration.ofSeconds(seconds));
    }

    private ContenderResult repeat(List<PlannedOrder> orders) {
        return ContenderResult.of(name, options.runs, () -> run.play(orders, patience()));
    }

    private Duration patience() {
        return Duration.ofSeconds(options.waitSeconds);
    }
}

package io.ordertimeout.benchmarks.parts;

import io.ordertimeout.benchmarks.bare.BareInserts;
import io.ordertimeout.benchmarks.environment.Checks;
import io.ordertimeout.benchmarks.environment.Servers;
import io.ordertimeout.benchmarks.environment.Throughput;
import io.ordertimeout.benchmarks.environment.TrialStorage;
import io.ordertimeout.benchmarks.product.OrderTables;
import io.ordertimeout.benchmarks.product.Product;
import io.ordertimeout.benchmarks.report.Baseline;
import io.ordertimeout.benchmarks.report.Figure;
import io.ordertimeout.benchmarks.report.Target;
import io.ordertimeout.benchmarks.report.TargetTable;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import io.ordertimeout.compare.workload.PlannedOrder;
import java.util.List;
import java.util.function.Consumer;

/** Placing in batches over HTTP, against inserting the same rows directly. */
record BatchPlacingBenchmark(Servers servers, BenchOptions options) {
    private static final int CONNECTIONS = 2;

    void run() {
        TargetTable targets = new TargetTable("Placing in batches of 1,000 over " + CONNECTIONS + " connections");
        targets.ratio(options.backend(), product(), new Baseline("bare JDBC", bare()), Target.atLeast(0.5));
        targets.print();
    }

    private Figure product() {
        try (TrialStorage storage = servers.newStorage();
                Product product = Product.on(storage, options.backend()).start()) {
            return time(storage, product::place);
        }
    }

    private Figure bare() {
        try (TrialStorage storage = servers.newStorage();
                BareInserts inserts = new BareInserts(storage, CONNECTIONS)) {
            return time(storage, inserts::insert);
        }
    }

    private Figure time(TrialStorage storage, Consumer<List<OrderToPlace>> place) {
        List<PlannedOrder> plan =
                options.workloads().backlog((options.runs + 1) * options.burst).toList();
        List<Figure> rates = WarmRuns.of(plan, options.burst, run -> rate(run, place));
        Checks.same("Orders placed", plan.size(), OrderTables.ofProduct(storage).pending());
        return Figure.median(rates, rate -> rate);
    }

    private static Figure rate(List<PlannedOrder> orders, Consumer<List<OrderToPlace>> place) {
        List<List<OrderToPlace>> batches = Orders.inBatches(orders.stream()).toList();
        double batchesPerSecond = Throughput.perSecond(CONNECTIONS, batches.stream(), place);
        return Figure.perSecond(batchesPerSecond * orders.size() / batches.size());
    }
}

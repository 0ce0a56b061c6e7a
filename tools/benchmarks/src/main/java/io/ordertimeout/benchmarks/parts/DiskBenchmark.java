package io.ordertimeout.benchmarks.parts;

import io.ordertimeout.benchmarks.contender.ContenderRun;
import io.ordertimeout.benchmarks.contender.RunningShop;
import io.ordertimeout.benchmarks.environment.Checks;
import io.ordertimeout.benchmarks.environment.Progress;
import io.ordertimeout.benchmarks.environment.Servers;
import io.ordertimeout.benchmarks.environment.TrialStorage;
import io.ordertimeout.benchmarks.environment.Waits;
import io.ordertimeout.benchmarks.product.OrderTables;
import io.ordertimeout.benchmarks.product.RequestBodies;
import io.ordertimeout.benchmarks.product.TableSizes;
import io.ordertimeout.benchmarks.report.Figure;
import io.ordertimeout.benchmarks.report.MarkdownTable;
import io.ordertimeout.benchmarks.report.Target;
import io.ordertimeout.benchmarks.report.TargetTable;
import io.ordertimeout.benchmarks.shop.ShopOrders;
import io.ordertimeout.benchmarks.shop.extensions.PayingCustomers;
import io.ordertimeout.compare.measure.Batches;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The disk space that an ended order takes in the product's tables. Each run has a new schema. */
record DiskBenchmark(Servers servers, BenchOptions options) {
    /** On one deadline the timeouts would share their transactions, and so some rows, more than a shop's do. */
    private static final Duration SPAN = Duration.ofSeconds(1);
    /** For what the starter tidies up after a delivery. */
    private static final Duration REST = Duration.ofSeconds(5);

    void run() {
        List<Map<String, Long>> runs =
                Stream.generate(this::tableSizes).limit(options.runs).toList();
        String title = "Disk space for each of " + Figure.number(options.endedOrders) + " ended orders";
        MarkdownTable tables = new MarkdownTable(title, "Table", "With its indexes");
        for (String table : runs.get(0).keySet()) {
            tables.row(
                    table,
                    Figure.median(runs, run -> perOrder(run.getOrDefault(table, 0L)))
                            .toString());
        }
        tables.print();
        TargetTable targets = new TargetTable(title + ": targets");
        targets.absolute("All the tables", Figure.median(runs, this::total), Target.atMost(600));
        targets.print();
    }

    private Map<String, Long> tableSizes() {
        try (TrialStorage storage = servers.newStorage()) {
            ShopOrders.createTables(storage);
            try (RunningShop shop = RunningShop.with(PayingCustomers.class, storage)) {
                Batches.of(options.workloads().backlog(options.endedOrders))
                        .map(plan -> RequestBodies.batch(Orders.dueOver(SPAN, SPAN, plan)))
                        .forEachOrdered(batch -> shop.http().post(PayingCustomers.SALES, batch));
                OrderTables.ofShop(storage).awaitEvents(options.endedOrders, ContenderRun.PATIENCE);
                Waits.rest(REST);
            }
            Checks.same(
                    "Paid orders",
                    IntStream.range(0, options.endedOrders)
                            .filter(PayingCustomers::pays)
                            .count(),
                    storage.count("SELECT COUNT(*) FROM order_timeout_orders_view WHERE status = 'PAID'"));
            Map<String, Long> sizes = TableSizes.of(storage);
            Progress.say("    " + total(sizes));
            return sizes;
        }
    }

    private Figure total(Map<String, Long> sizes) {
        return perOrder(sizes.values().stream().mapToLong(Long::longValue).sum());
    }

    private Figure perOrder(long bytes) {
        return new Figure((double) bytes / options.endedOrders, " bytes");
    }
}

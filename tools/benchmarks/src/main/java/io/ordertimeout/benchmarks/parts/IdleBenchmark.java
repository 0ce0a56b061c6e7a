package io.ordertimeout.benchmarks.parts;

import io.ordertimeout.benchmarks.environment.Servers;
import io.ordertimeout.benchmarks.environment.TrialStorage;
import io.ordertimeout.benchmarks.environment.Waits;
import io.ordertimeout.benchmarks.product.Product;
import io.ordertimeout.benchmarks.report.Figure;
import io.ordertimeout.benchmarks.report.Target;
import io.ordertimeout.benchmarks.report.TargetTable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The processor time that the service takes while nothing is due. */
record IdleBenchmark(Servers servers, BenchOptions options) {
    private static final int WAITING = 1_000;

    /** The backends idle side by side on one database, as each process's time is counted apart. */
    void run() {
        List<Product> products = new ArrayList<>();
        try (TrialStorage storage = servers.newStorage()) {
            try {
                options.backends()
                        .forEach(name -> products.add(Product.on(storage, name).start()));
                products.stream()
                        .limit(1)
                        .forEach(first -> Orders.inBatches(options.workloads().backlog(WAITING))
                                .forEach(first::place));
                time(products);
            } finally {
                products.forEach(Product::close);
            }
        }
    }

    private void time(List<Product> products) {
        Duration length = Duration.ofSeconds(options.seconds);
        // The JIT compiler stays busy for a while after the start.
        Waits.rest(length);
        List<Duration> before = cpuTimes(products);
        Waits.rest(length);
        List<Duration> after = cpuTimes(products);

        TargetTable targets =
                new TargetTable("Idle with " + Figure.number(WAITING) + " waiting, as a share of one core");
        for (int i = 0; i < products.size(); i++) {
            double share = (double) after.get(i).minus(before.get(i)).toNanos() / length.toNanos();
            targets.absolute(options.backends().get(i), Figure.percent(share), Target.atMost(2));
        }
        targets.print();
    }

    private static List<Duration> cpuTimes(List<Product> products) {
        return products.stream().map(product -> product.jvm().cpuTime()).toList();
    }
}

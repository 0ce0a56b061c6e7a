package io.ordertimeout.benchmarks.parts;

import io.ordertimeout.benchmarks.contender.ContenderResult;
import io.ordertimeout.benchmarks.contender.ContenderRun;
import io.ordertimeout.benchmarks.contender.HttpContender;
import io.ordertimeout.benchmarks.contender.RunningShop;
import io.ordertimeout.benchmarks.environment.Servers;
import io.ordertimeout.benchmarks.environment.TrialStorage;
import io.ordertimeout.benchmarks.product.Product;
import io.ordertimeout.benchmarks.report.Target;
import io.ordertimeout.benchmarks.report.TargetTable;
import io.ordertimeout.benchmarks.shop.ShopOrders;
import io.ordertimeout.benchmarks.shop.ShopVariant;
import io.ordertimeout.compare.measure.Measurement;
import java.util.ArrayList;
import java.util.List;

/** How late the first orders are that a new process cancels. Each run is a new start. */
record FirstTimeoutsBenchmark(Servers servers, BenchOptions options) {
    void run() {
        List<ContenderResult> results = new ArrayList<>();
        if (options.includes(ShopVariant.STARTER.label())) {
            results.add(starter());
        }
        (options.only.isEmpty() ? List.of(Product.DEFAULT_BACKEND) : options.backends())
                .forEach(backend -> results.add(jar(backend)));
        String title = "The first timeouts after a start";
        ContenderResult.print(title, results);
        TargetTable targets = new TargetTable(title + ": targets");
        results.forEach(result -> targets.absolute(result.name() + ", p99", result.p99(), Target.atMost(100)));
        targets.print();
    }

    private ContenderResult starter() {
        try (TrialStorage storage = servers.newStorage()) {
            ShopOrders.createTables(storage);
            return ContenderResult.of(ShopVariant.STARTER.label(), options.runs, () -> {
                try (RunningShop shop = new RunningShop(ShopVariant.STARTER, storage)) {
                    return firstSecond(shop.contender());
                }
            });
        }
    }

    private ContenderResult jar(String backend) {
        try (TrialStorage storage = servers.newStorage()) {
            return ContenderResult.of(backend, options.runs, () -> {
                try (Product product = Product.on(storage, backend).start()) {
                    return firstSecond(HttpContender.of(product, storage));
                }
            });
        }
    }

    private Measurement firstSecond(HttpContender contender) {
        try (ContenderRun run = new ContenderRun(contender, options.workloads())) {
            return run.playCold(TimedLoads.spread(options, 1));
        }
    }
}

package io.ordertimeout.benchmarks.parts;

import io.ordertimeout.benchmarks.contender.ContenderResult;
import io.ordertimeout.benchmarks.contender.ContenderRun;
import io.ordertimeout.benchmarks.contender.HttpContender;
import io.ordertimeout.benchmarks.environment.Progress;
import io.ordertimeout.benchmarks.environment.Servers;
import io.ordertimeout.benchmarks.environment.TrialStorage;
import io.ordertimeout.benchmarks.product.Product;
import io.ordertimeout.benchmarks.report.Baseline;
import io.ordertimeout.benchmarks.report.Target;
import io.ordertimeout.benchmarks.report.TargetTable;
import io.ordertimeout.benchmarks.shop.ShopVariant;
import java.util.List;

/** A burst as far as the jar's own table, with each backend, against the cron on the shop's. */
record BurstBenchmark(Servers servers, ShopResults shops, BenchOptions options) {
    void run() {
        List<ContenderResult> backends =
                options.backends().stream().map(this::backend).toList();
        ContenderResult cron = shops.bursts(List.of(ShopVariant.CRON)).get(ShopVariant.CRON);
        String title = "A burst, to the jar's own table";
        ContenderResult.print(title, backends);
        TargetTable targets = new TargetTable(title + ": targets");
        Baseline baseline = cron == null ? null : new Baseline(cron.name(), cron.rate());
        backends.forEach(backend -> targets.ratio(backend.name(), backend.rate(), baseline, Target.atLeast(1)));
        targets.print();
    }

    private ContenderResult backend(String name) {
        Progress.say("  " + name);
        try (TrialStorage storage = servers.newStorage();
                Product product = Product.on(storage, name).start();
                ContenderRun run = new ContenderRun(HttpContender.of(product, storage), options.workloads())) {
            run.warmUp(options.warmUp);
            return new TimedLoads(options, name, run).burst(options.burst);
        }
    }
}

package io.ordertimeout.benchmarks.parts;

import io.ordertimeout.benchmarks.contender.ContenderResult;
import io.ordertimeout.benchmarks.contender.ContenderRun;
import io.ordertimeout.benchmarks.contender.HttpContender;
import io.ordertimeout.benchmarks.environment.Checks;
import io.ordertimeout.benchmarks.environment.Progress;
import io.ordertimeout.benchmarks.environment.Servers;
import io.ordertimeout.benchmarks.environment.Throughput;
import io.ordertimeout.benchmarks.environment.TrialStorage;
import io.ordertimeout.benchmarks.product.OrderTables;
import io.ordertimeout.benchmarks.product.Product;
import io.ordertimeout.benchmarks.product.ProductDatabase;
import io.ordertimeout.benchmarks.report.Baseline;
import io.ordertimeout.benchmarks.report.Figure;
import io.ordertimeout.benchmarks.report.Target;
import io.ordertimeout.benchmarks.report.TargetTable;
import io.ordertimeout.benchmarks.schedulers.TimeoutScheduler;
import java.util.List;

/** Each backend's lateness, as far as the jar's own table, over the usual backlog and over a far larger one. */
record BacklogBenchmark(Servers servers, BenchOptions options) {
    /** The start must not slow with the backlog. The margin is for noise. */
    private static final Target SAME_TIME = Target.atMost(1.1);

    private record Run(ContenderResult result, Figure timeToReady) {}

    void run() {
        List<Figure> readyWithNone = timesToReadyWithNone();
        List<Run> usual = backends(options.waiting);
        List<Run> large = backends(options.backlog);
        TargetTable targets = new TargetTable(Figure.number(options.backlog) + " waiting, against smaller backlogs");
        for (int i = 0; i < large.size(); i++) {
            ContenderResult result = large.get(i).result();
            Baseline p99 = new Baseline(
                    Figure.number(options.waiting) + " waiting",
                    usual.get(i).result().p99());
            targets.ratio(result.name() + ", p99", result.p99(), p99, Target.atMost(1.5));
            targets.absolute(result.name() + ", fired itself", result.firedItself(), Target.atLeast(99));
            targets.ratio(
                    result.name() + ", ready",
                    large.get(i).timeToReady(),
                    new Baseline("none waiting", readyWithNone.get(i)),
                    SAME_TIME);
        }
        targets.print();
    }

    private List<Figure> timesToReadyWithNone() {
        try (TrialStorage storage = servers.newStorage()) {
            ProductDatabase.server(storage, options.backend()).createTables();
            return options.backendsOrAll().stream()
                    .map(name -> {
                        try (Product product = launch(storage, name).start()) {
                            return Figure.of(product.jvm().timeToReady());
                        }
                    })
                    .toList();
        }
    }

    /** Loads the backlog once, and restarts on it with each backend. */
    private List<Run> backends(int waiting) {
        try (TrialStorage storage = servers.newStorage()) {
            Progress.say("  placing " + Figure.number(waiting));
            try (Product product = launch(storage, options.backend()).start()) {
                Throughput.perSecond(2, Orders.inBatches(options.workloads().backlog(waiting)), product::place);
            }
            List<Run> runs = options.backendsOrAll().stream()
                    .map(name -> backend(storage, name))
                    .toList();
            Checks.same(
                    "Orders still waiting",
                    waiting,
                    OrderTables.ofProduct(storage).pending());
            ContenderResult.print(
                    options.rate + " due a second over " + Figure.number(waiting) + " waiting, to the jar's own table",
                    runs.stream().map(Run::result).toList());
            return runs;
        }
    }

    private Run backend(TrialStorage storage, String name) {
        Progress.say("  " + name);
        try (Product product = launch(storage, name).start();
                ContenderRun run = new ContenderRun(HttpContender.of(product, storage), options.workloads())) {
            run.warmUp(options.warmUp);
            return new Run(
                    new TimedLoads(options, name, run).steady(),
                    Figure.of(product.jvm().timeToReady()));
        }
    }

    /** Polls as often as db-scheduler and the cron. */
    private static Product.Launch launch(TrialStorage storage, String backend) {
        Product.Launch launch = Product.on(storage, backend);
        return backend.equals("polling") ? launch.set("polling.interval", TimeoutScheduler.POLLING_INTERVAL) : launch;
    }
}

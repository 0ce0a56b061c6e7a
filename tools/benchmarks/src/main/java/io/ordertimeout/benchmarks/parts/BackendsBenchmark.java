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
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A burst and the steady load with each backend, as far as the jar's own table. Redis is held against the default. */
record BackendsBenchmark(Servers servers, BenchOptions options) {
    private record Run(ContenderResult burst, ContenderResult steady) {}

    void run() {
        Map<String, Run> runs = new LinkedHashMap<>();
        options.backends().forEach(name -> runs.put(name, backend(name)));
        ContenderResult.print(
                "A burst, to the jar's own table",
                runs.values().stream().map(Run::burst).toList());
        ContenderResult.print(
                TimedLoads.steadyTitle(options) + ", to the jar's own table",
                runs.values().stream().map(Run::steady).toList());
        Run redis = runs.get("redis");
        if (redis != null) {
            printTargets(redis, runs.get(Product.DEFAULT_BACKEND));
        }
    }

    private Run backend(String name) {
        Progress.say("  " + name);
        try (TrialStorage storage = servers.newStorage();
                Product product = Product.on(storage, name).start();
                ContenderRun run = new ContenderRun(HttpContender.of(product, storage), options.workloads())) {
            run.warmUp(options.warmUp);
            TimedLoads loads = new TimedLoads(options, name, run);
            ContenderResult burst = loads.burst(options.burst);
            run.load(options.waiting);
            return new Run(burst, loads.steady());
        }
    }

    private static void printTargets(Run redis, @Nullable Run rival) {
        TargetTable targets = new TargetTable("Backends: targets");
        targets.ratio(
                "redis, burst",
                redis.burst().rate(),
                rival == null
                        ? null
                        : new Baseline(Product.DEFAULT_BACKEND, rival.burst().rate()),
                Target.atLeast(0.9));
        targets.excess(
                "redis, steady p99",
                redis.steady().p99(),
                rival == null
                        ? null
                        : new Baseline(Product.DEFAULT_BACKEND, rival.steady().p99()),
                Target.atMost(5));
        targets.print();
    }
}

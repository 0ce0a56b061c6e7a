package io.ordertimeout.benchmarks.parts;

import io.ordertimeout.benchmarks.contender.ContenderRun;
import io.ordertimeout.benchmarks.contender.RunningShop;
import io.ordertimeout.benchmarks.environment.Checks;
import io.ordertimeout.benchmarks.environment.Progress;
import io.ordertimeout.benchmarks.environment.Servers;
import io.ordertimeout.benchmarks.environment.StatementCounter;
import io.ordertimeout.benchmarks.environment.TrialStorage;
import io.ordertimeout.benchmarks.environment.Waits;
import io.ordertimeout.benchmarks.report.Figure;
import io.ordertimeout.benchmarks.report.Target;
import io.ordertimeout.benchmarks.report.TargetTable;
import io.ordertimeout.benchmarks.shop.ShopOrders;
import io.ordertimeout.benchmarks.shop.extensions.TimerHandlers;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The statements and threads of a shop with the starter while nothing is due, with few handler groups and with many. */
record IdleStarterBenchmark(Servers servers, BenchOptions options) {
    private static final List<Integer> GROUPS = List.of(6, 200);

    private record Run(Figure statements, Figure threads) {}

    void run() {
        TargetTable targets = new TargetTable("An idle shop with the starter");
        GROUPS.forEach(groups -> measure(groups, targets));
        targets.print();
    }

    private void measure(int groups, TargetTable targets) {
        Progress.say("  " + groups + " groups");
        // The shop has one group of its own.
        int kinds = groups - 1;
        try (TrialStorage storage = servers.newStorage()) {
            ShopOrders.createTables(storage);
            StatementCounter statements = new StatementCounter(storage);
            try (RunningShop shop =
                    RunningShop.with(TimerHandlers.class, storage, "--" + TimerHandlers.KINDS + "=" + kinds)) {
                Waits.rest(Duration.ofSeconds(options.seconds));
                List<Run> runs = Stream.generate(() -> watch(shop, statements))
                        .limit(options.runs)
                        .toList();
                checkHandlers(shop, kinds);
                targets.absolute(
                        groups + " groups, statements " + statements.source(),
                        Figure.median(runs, Run::statements),
                        Target.atMost(10));
                targets.absolute(groups + " groups, threads", Figure.median(runs, Run::threads), Target.atMost(12));
            }
        }
    }

    private Run watch(RunningShop shop, StatementCounter statements) {
        long before = statements.count();
        long began = System.nanoTime();
        int threads = 0;
        for (int second = 0; second < options.seconds; second++) {
            Waits.rest(Duration.ofSeconds(1));
            threads = Math.max(threads, number(shop, TimerHandlers.THREADS));
        }
        double perSecond = (statements.count() - before) * 1e9 / (System.nanoTime() - began);
        return new Run(Figure.perSecond(perSecond), new Figure(threads, ""));
    }

    /** A group that the starter had not found would cost nothing. */
    private static void checkHandlers(RunningShop shop, int kinds) {
        shop.http().post(TimerHandlers.SET_TIMERS, "");
        Waits.until(ContenderRun.PATIENCE, () -> number(shop, TimerHandlers.HANDLED) == kinds);
        Checks.same("Kinds of timer that were handled", kinds, number(shop, TimerHandlers.HANDLED));
    }

    private static int number(RunningShop shop, String path) {
        return Integer.parseInt(shop.http().get(path));
    }
}

package io.ordertimeout.benchmarks.parts;

import io.ordertimeout.adapter.persistence.dialect.Chunks;
import io.ordertimeout.benchmarks.contender.RunningShardedShop;
import io.ordertimeout.benchmarks.contender.RunningShardedShop.Stack;
import io.ordertimeout.benchmarks.environment.Checks;
import io.ordertimeout.benchmarks.environment.Progress;
import io.ordertimeout.benchmarks.environment.Servers;
import io.ordertimeout.benchmarks.environment.StatementCounter;
import io.ordertimeout.benchmarks.environment.Throughput;
import io.ordertimeout.benchmarks.environment.Waits;
import io.ordertimeout.benchmarks.report.Baseline;
import io.ordertimeout.benchmarks.report.Figure;
import io.ordertimeout.benchmarks.report.MarkdownTable;
import io.ordertimeout.benchmarks.report.Target;
import io.ordertimeout.benchmarks.report.TargetTable;
import io.ordertimeout.benchmarks.shop.extensions.TimerHandlers;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One shop on several databases: a burst on one and on four, and the cost of idle tenants. */
record DatabasesBenchmark(Servers servers, BenchOptions options) {

    private static final int TENANTS = 50;
    private static final int BATCH = 500;
    private static final int PLACING_THREADS = 4;

    private record Idle(Figure statements, Figure threads, Figure cpu) {}

    void burst() {
        TargetTable targets =
                new TargetTable("A burst of " + Figure.number(options.shardedBurst) + " on several databases");
        Baseline plain = new Baseline("a plain pool", rate(Stack.PLAIN_POOL, 1));
        for (Stack stack : List.of(Stack.ROUTING_DATA_SOURCE, Stack.SHARDINGSPHERE)) {
            String name = stack == Stack.SHARDINGSPHERE ? "ShardingSphere" : "A routing DataSource";
            Figure one = rate(stack, 1);
            targets.ratio(name + ", 1 database", one, plain, Target.atLeast(1));
            targets.ratio(name + ", 4 databases", rate(stack, 4), new Baseline("1 database", one), Target.atLeast(3));
        }
        targets.print();
    }

    void idleTenants() {
        try (RunningShardedShop shop = new RunningShardedShop(servers, Stack.ROUTING_DATA_SOURCE, TENANTS)) {
            StatementCounter statements = new StatementCounter(shop.databases().get(0));
            // A tenant whose engine had not started would cost nothing.
            IntStream.range(0, TENANTS)
                    .forEach(n -> shop.place(List.of(new OrderToPlace(n + "-first", Instant.now(), null))));
            shop.awaitCommits(TENANTS);
            Waits.rest(Duration.ofSeconds(3L * options.seconds));
            List<Idle> runs = Stream.generate(() -> watch(shop, statements))
                    .limit(options.runs)
                    .toList();
            MarkdownTable table = new MarkdownTable(
                    "An idle shop with " + TENANTS + " tenants", "Statements", "Threads", "Of one processor");
            table.row(
                    Figure.median(runs, Idle::statements).toString(),
                    Figure.median(runs, Idle::threads).toString(),
                    Figure.median(runs, Idle::cpu).toString());
            table.print();
        }
    }

    private Figure rate(Stack stack, int databases) {
        Progress.say("  " + stack + " on " + databases);
        try (RunningShardedShop shop = new RunningShardedShop(servers, stack, databases)) {
            // The warm-up is due at once, and shows how far ahead a deadline must be for all its orders to be placed in
            // time.
            Instant began = Instant.now();
            place(shop, "warm", began);
            Duration lead = Duration.between(began, Instant.now()).plusSeconds(2);
            shop.awaitCommits(options.shardedBurst);
            return Figure.median(
                    IntStream.range(0, options.runs)
                            .mapToObj(run -> {
                                Instant due = Instant.now().plus(lead);
                                place(shop, "run" + run, due);
                                if (Instant.now().isAfter(due)) {
                                    throw new IllegalStateException("The burst was not placed before its deadline");
                                }
                                List<Instant> commits = shop.awaitCommits(options.shardedBurst);
                                Checks.same(
                                        "Orders that were cancelled early",
                                        0,
                                        commits.stream()
                                                .filter(at -> at.toEpochMilli() < due.toEpochMilli())
                                                .count());
                                return Figure.perSecond(options.shardedBurst
                                        * 1e3
                                        / Duration.between(due, commits.get(commits.size() - 1))
                                                .toMillis());
                            })
                            .toList(),
                    run -> run);
        }
    }

    private void place(RunningShardedShop shop, String run, Instant due) {
        int databases = shop.databases().size();
        List<OrderToPlace> orders = IntStream.range(0, options.shardedBurst)
                .mapToObj(n -> new OrderToPlace("%d-%s-%07d".formatted(n / BATCH % databases, run, n), due, null))
                .toList();
        Throughput.perSecond(PLACING_THREADS, Chunks.of(orders, BATCH).stream(), shop::place);
    }

    private Idle watch(RunningShardedShop shop, StatementCounter statements) {
        long before = statements.count();
        Duration cpu = shop.jvm().cpuTime();
        long began = System.nanoTime();
        int threads = 0;
        for (int second = 0; second < options.seconds; second++) {
            Waits.rest(Duration.ofSeconds(1));
            threads = Math.max(threads, Integer.parseInt(shop.http().get(TimerHandlers.THREADS)));
        }
        double nanos = System.nanoTime() - began;
        return new Idle(
                Figure.perSecond((statements.count() - before) * 1e9 / nanos),
                new Figure(threads, ""),
                Figure.percent(shop.jvm().cpuTime().minus(cpu).toNanos() / nanos));
    }
}

package io.ordertimeout.benchmarks.parts;

import io.ordertimeout.benchmarks.contender.ContenderRun;
import io.ordertimeout.benchmarks.contender.RunningShop;
import io.ordertimeout.benchmarks.environment.Checks;
import io.ordertimeout.benchmarks.environment.Progress;
import io.ordertimeout.benchmarks.environment.Servers;
import io.ordertimeout.benchmarks.environment.TrialStorage;
import io.ordertimeout.benchmarks.environment.Waits;
import io.ordertimeout.benchmarks.product.OrderTables;
import io.ordertimeout.benchmarks.report.Figure;
import io.ordertimeout.benchmarks.report.Target;
import io.ordertimeout.benchmarks.report.TargetTable;
import io.ordertimeout.benchmarks.shop.ShopOrders;
import io.ordertimeout.benchmarks.shop.ShopVariant;
import io.ordertimeout.benchmarks.shop.extensions.BlockingHandler;
import io.ordertimeout.compare.workload.PlannedOrder;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** How soon a shop commits the events that another had under way when it was killed. Each run kills a new one. */
final class TakeoverBenchmark {
    private static final int ORDERS = 100;
    private static final int TRIES = 10;
    private static final Duration LEAD = Duration.ofSeconds(1);

    private final Servers servers;
    private final BenchOptions options;
    private int placed;

    TakeoverBenchmark(Servers servers, BenchOptions options) {
        this.servers = servers;
        this.options = options;
    }

    void run() {
        try (TrialStorage storage = servers.newStorage()) {
            ShopOrders.createTables(storage);
            try (RunningShop survivor = new RunningShop(ShopVariant.STARTER, storage)) {
                // So that its handler has run before it is timed.
                placeIn(survivor);
                OrderTables.ofShop(storage).awaitEvents(placed, ContenderRun.PATIENCE);
                List<Duration> times = Stream.generate(() -> takeover(storage, survivor))
                        .limit(options.runs)
                        .toList();
                TargetTable targets = new TargetTable("Takeover from a killed shop");
                targets.absolute(
                        "From SIGKILL to the other shop's last commit",
                        Figure.median(times, Figure::of),
                        Target.atMost(2_000));
                targets.print();
            }
        }
    }

    private Duration takeover(TrialStorage storage, RunningShop survivor) {
        try (RunningShop victim = RunningShop.with(BlockingHandler.class, storage)) {
            List<String> held = block(victim);
            OrderTables tables = OrderTables.ofShop(storage);
            Checks.same(
                    "Held orders still open at the kill",
                    held.size(),
                    tables.stillOpen(held).size());
            Instant killed = Instant.now();
            victim.kill();
            tables.awaitEvents(placed, ContenderRun.PATIENCE);
            Duration time = Duration.between(
                    killed, Collections.max(survivor.newCommits().values()));
            Progress.say("    %d events under way, taken over in %s".formatted(held.size(), Figure.of(time)));
            return time;
        }
    }

    /** Returns the orders that its handler holds. The shops race for the events, so this may take several tries. */
    private List<String> block(RunningShop victim) {
        for (int tries = 0; tries < TRIES; tries++) {
            placeIn(victim);
            // The kill must not always fall at the same point of the survivor's polling.
            Waits.rest(LEAD.plusMillis(ThreadLocalRandom.current().nextLong(1_000, 2_000)));
            List<String> held = victim.http().get(BlockingHandler.HELD).lines().toList();
            if (!held.isEmpty()) {
                return held;
            }
        }
        throw new IllegalStateException("The shop that was to be killed got no event in " + TRIES + " tries");
    }

    private void placeIn(RunningShop shop) {
        List<PlannedOrder> plan =
                options.workloads().backlog(placed + ORDERS).skip(placed).toList();
        shop.place(Orders.dueOver(Duration.ZERO, LEAD, plan));
        placed += ORDERS;
    }
}

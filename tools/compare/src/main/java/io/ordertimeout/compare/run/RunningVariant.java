package io.ordertimeout.compare.run;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.compare.measure.Measurement;
import io.ordertimeout.compare.measure.TimedAction;
import io.ordertimeout.compare.measure.Trial;
import io.ordertimeout.compare.servers.ScratchDatabase;
import io.ordertimeout.compare.servers.ScratchRedis;
import io.ordertimeout.compare.variant.Variant;
import io.ordertimeout.compare.workload.PlannedOrder;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A variant on servers of its own, which starts and goes through one scenario. */
final class RunningVariant {
    /** For a backend to finish, in the background, what placing the backlog began. */
    private static final Duration SETTLE = Duration.ofMillis(500);

    /** From the end of a lease until its event would have reached the shop. */
    private static final Duration TIME_TO_REPEAT = Duration.ofSeconds(1);

    private final Variant variant;
    private final Trial trial;
    private final ScratchDatabase database;
    private final @Nullable ScratchRedis redis;
    private long killedAt;
    private Duration down = Duration.ZERO;

    RunningVariant(Variant variant, Trial trial, ScratchDatabase database, @Nullable ScratchRedis redis) {
        this.variant = variant;
        this.trial = trial;
        this.database = database;
        this.redis = redis;
    }

    RunningVariant start() {
        trial.start();
        return this;
    }

    Measurement warmUp(ComparisonPlan plan) {
        return trial.run(plan.warmUp(), List.of(), Duration.ZERO, plan.patience());
    }

    ScenarioResult.Measured run(Scenario scenario, ComparisonPlan plan, Duration lead) {
        if (scenario == Scenario.STEADY) {
            return runOverBacklog(plan);
        }
        List<PlannedOrder> orders = plan.orders(scenario);
        ServerUsage before = usage();
        trial.drive(orders, faults(scenario, plan), lead, plan.waitIn(scenario));
        if (scenario == Scenario.RESTART) {
            // An event that the killed process handled but did not mark would come again only now.
            trial.sleep(
                    ComparisonPlan.TAKEOVER_ALLOWANCE.plus(TIME_TO_REPEAT).minusNanos(System.nanoTime() - killedAt));
        }
        ServerUsage busy = usage().since(before);
        // Only this JVM's statements are counted, and a restart runs in a child.
        Double sqlPerOrder = scenario == Scenario.RESTART ? null : busy.statements() / orders.size();
        Cost cost = new Cost(sqlPerOrder, busy.commandsPer(orders.size()), null, null, null, null);
        return new ScenarioResult.Measured(variant, scenario, trial.audit(), cost, down);
    }

    private ScenarioResult.Measured runOverBacklog(ComparisonPlan plan) {
        ServerUsage empty = usage();
        trial.load(plan.waiting());
        trial.sleep(SETTLE);
        ServerUsage loaded = usage();
        trial.sleep(plan.idle());
        ServerUsage idle = usage().since(loaded);

        List<PlannedOrder> orders = plan.orders(Scenario.STEADY);
        ServerUsage before = usage();
        trial.drive(orders, List.of(), Duration.ZERO, plan.waitIn(Scenario.STEADY));
        ServerUsage busy = usage().since(before);
        Measurement figures = trial.audit();
        double running = heapMb();
        trial.close();
        Cost cost = new Cost(
                busy.statements() / orders.size(),
                busy.commandsPer(orders.size()),
                idle.statements() / idle.seconds(),
                idle.commandsPer(idle.seconds()),
                Math.max(0, running - heapMb()),
                loaded.since(empty).redisMb());
        return new ScenarioResult.Measured(variant, Scenario.STEADY, figures, cost, down);
    }

    private List<TimedAction> faults(Scenario scenario, ComparisonPlan plan) {
        Duration begin = plan.faultBegins(scenario);
        Duration end = begin.plus(plan.faultLasts());
        return switch (scenario) {
            case STEADY, BURST -> List.of();
            case RESTART -> List.of(new TimedAction(begin, this::kill), new TimedAction(end, this::startAgain));
            case REDIS_CUT ->
                List.of(
                        new TimedAction(begin, requireNonNull(redis)::cut),
                        new TimedAction(end, requireNonNull(redis)::restore));
            case REDIS_LOSS -> List.of(new TimedAction(begin, requireNonNull(redis)::loseKeys));
        };
    }

    private void kill() {
        killedAt = System.nanoTime();
        trial.close();
    }

    private void startAgain() {
        trial.start();
        down = Duration.ofNanos(System.nanoTime() - killedAt);
    }

    private ServerUsage usage() {
        return ServerUsage.read(database, redis);
    }

    /** What is still reachable in the whole JVM. */
    private static double heapMb() {
        // The first collection only queues what has a cleaner or a finalizer.
        System.gc();
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / ServerUsage.MB;
    }
}

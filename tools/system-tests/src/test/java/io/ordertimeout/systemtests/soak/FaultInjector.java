package io.ordertimeout.systemtests.soak;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.persistence.testing.ReplicatedDatabase;
import io.ordertimeout.adapter.redis.testing.RedisServer;
import io.ordertimeout.spring.settings.Backend;
import io.ordertimeout.systemtests.testing.Service;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Causes a plan's faults in a deployment. Faults on different targets overlap; those on one target follow each other. In a
 * rollout the instances are one target, or for long stretches none with the payment check would be up.
 */
final class FaultInjector {
    /** The run opens in good health, so that every backend gets to fire. */
    static final long FAULT_FREE_MILLIS = 4_000;

    /** In a rollout, this one keeps the old settings until near the end. */
    private static final int LAST_INSTANCE = Deployment.INSTANCES - 1;
    /** Long enough for each instance to read the clock. */
    private static final long SHORTEST_STEP_MILLIS = 2_000;

    private record PlannedFault(Fault fault, int instance, long startMillis, long holdMillis, Backend nextBackend) {
        String target(RunPlan plan) {
            return fault.target == Fault.Target.INSTANCE && !plan.rollout()
                    ? "instance " + instance
                    : fault.target.name();
        }
    }

    private final Deployment deployment;
    private final Queue<Outage> outages = new ConcurrentLinkedQueue<>();

    FaultInjector(Deployment deployment) {
        this.deployment = deployment;
    }

    /** Begins a rollout, and returns once the first instance runs with the new settings. */
    void updateFirstInstance() {
        inject(update(0, 0), new PlanClock(), false);
    }

    /** Kills the only instance that has the payment check so far, and returns once it runs again. */
    void killFirstInstance() {
        inject(new PlannedFault(Fault.INSTANCE_KILLED, 0, 0, 0, Backend.REDIS), new PlanClock(), false);
    }

    /** Returns once the last fault is over. */
    List<Outage> run(RunPlan plan, PlanClock clock) {
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            CompletableFuture.allOf(
                            schedule(plan).stream()
                                    .collect(groupingBy(planned -> planned.target(plan)))
                                    .values()
                                    .stream()
                                    .map(ofTarget -> CompletableFuture.runAsync(
                                            () -> ofTarget.forEach(planned -> inject(planned, clock, plan.rollout())),
                                            threads))
                                    .toArray(CompletableFuture[]::new))
                    .join();
        } finally {
            threads.shutdownNow();
        }
        return outages.stream().sorted(Comparator.comparingLong(Outage::from)).toList();
    }

    private static List<PlannedFault> schedule(RunPlan plan) {
        Random random = new Random(plan.seed());
        long length = plan.length().toMillis();
        long secondUpdate = length / 4;
        List<PlannedFault> schedule = new ArrayList<>();
        for (Fault fault : Fault.mix(plan.faults(), random)) {
            double progress = (schedule.size() + random.nextDouble()) / plan.faults();
            long startMillis = FAULT_FREE_MILLIS + (long) (progress * (length - FAULT_FREE_MILLIS));
            // A killed instance comes back with the new settings.
            boolean killInRollout = plan.rollout() && fault == Fault.INSTANCE_KILLED;
            int drawn = random.nextInt(killInRollout ? LAST_INSTANCE : Deployment.INSTANCES);
            // Until the second update, no order would time out for as long as the first instance takes to start.
            int instance = killInRollout && startMillis <= secondUpdate ? 1 : drawn;
            // The first instance stays on Redis, so that faults of Redis always have an effect.
            Backend next =
                    instance == 0 ? Backend.REDIS : Deployment.BACKENDS.get(random.nextInt(Deployment.BACKENDS.size()));
            schedule.add(new PlannedFault(fault, instance, startMillis, random.nextLong(300, 4_000), next));
        }
        schedule.add(new PlannedFault(Fault.DATABASE_SWITCHED, 0, length / 2, 0, Backend.REDIS));
        if (plan.rollout()) {
            schedule.add(update(1, secondUpdate));
            schedule.add(update(LAST_INSTANCE, length * 3 / 4));
        }
        schedule.sort(Comparator.comparingLong(PlannedFault::startMillis));
        return schedule;
    }

    private static PlannedFault update(int instance, long startMillis) {
        return new PlannedFault(Fault.INSTANCE_UPDATED, instance, startMillis, 0, Deployment.BACKENDS.get(instance));
    }

    private void inject(PlannedFault planned, PlanClock clock, boolean waitForRestart) {
        clock.sleepUntil(planned.startMillis());
        long from = System.currentTimeMillis();
        Runnable restore = cause(planned);
        Sleep.until(from + planned.holdMillis());
        if (waitForRestart && (planned.fault().restartsInstance() || planned.fault() == Fault.SHOP_KILLED)) {
            clock.stopDuring(restore);
        } else {
            restore.run();
        }
        outages.add(new Outage(planned.fault(), planned.instance(), from, System.currentTimeMillis()));
    }

    /** Causes the fault, and returns what undoes it. */
    private Runnable cause(PlannedFault planned) {
        Service instance = deployment.instances.get(planned.instance());
        FaultProxy proxy = deployment.toDatabase.get(planned.instance());
        RedisServer redis = deployment.redis;
        ReplicatedDatabase database = deployment.database;
        Runnable restart = () ->
                deployment.restart(instance.set("backend", planned.nextBackend().label()));
        return switch (planned.fault()) {
            case INSTANCE_KILLED -> causeNow(instance::close, restart);
            case INSTANCE_UPDATED -> causeNow(instance.process()::stop, restart);
            case INSTANCE_FROZEN -> causeNow(instance.process()::freeze, instance.process()::thaw);
            case INSTANCE_CUT_OFF -> causeNow(proxy::cut, proxy::restore);
            case INSTANCE_SILENCED -> causeNow(proxy::silence, proxy::restore);
            case SHOP_KILLED -> causeNow(deployment.shop::close, deployment::restartShop);
            case SHOP_FROZEN -> causeNow(deployment.shop.process()::freeze, deployment.shop.process()::thaw);
            case REDIS_KILLED -> causeNow(redis::kill, redis::restart);
            case REDIS_FROZEN -> causeNow(redis::freeze, redis::thaw);
            case REDIS_FLUSHED ->
                causeNow(() -> assertThat(redis.run("flushall")).isEqualTo("OK"), () -> {});
            case REDIS_CUT_OFF -> causeNow(deployment.toRedis::cut, deployment.toRedis::restore);
            case REDIS_SILENCED -> causeNow(deployment.toRedis::silence, deployment.toRedis::restore);
            case DATABASE_KILLED -> causeNow(database.primary()::close, database.primary()::restart);
            case DATABASE_FROZEN -> causeNow(database.primary()::freeze, database.primary()::thaw);
            case DATABASE_CUT_OFF ->
                causeNow(
                        () -> deployment.toDatabase.forEach(FaultProxy::cut),
                        () -> deployment.toDatabase.forEach(FaultProxy::restore));
            case DATABASE_READ_ONLY -> causeNow(() -> database.setReadOnly(true), () -> database.setReadOnly(false));
            case DATABASE_CLOCK_STEPPED -> causeNow(this::stepClock, () -> database.setClockAhead(Duration.ZERO));
            case DATABASE_SWITCHED -> causeNow(deployment::switchToReplica, () -> {});
            case RECEIVER_STOPPED -> causeNow(deployment.receiver::stop, deployment.receiver::restart);
        };
    }

    private void stepClock() {
        deployment.database.setClockAhead(Duration.ofHours(1));
        Sleep.millis(SHORTEST_STEP_MILLIS);
    }

    private static Runnable causeNow(Runnable cause, Runnable restore) {
        cause.run();
        return restore;
    }
}

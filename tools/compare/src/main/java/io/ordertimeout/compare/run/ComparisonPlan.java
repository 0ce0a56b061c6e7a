package io.ordertimeout.compare.run;

import io.ordertimeout.compare.workload.OrderShape;
import io.ordertimeout.compare.workload.PlannedOrder;
import io.ordertimeout.compare.workload.Workloads;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * The user's case, and the workloads and times that follow from it.
 *
 * @param rate orders placed each second in the steady scenario
 * @param duration how long orders keep coming in the steady scenario, and keep falling due in a fault
 * @param patience how long after the last deadline an open order counts as missed
 */
public record ComparisonPlan(
        long seed, int rate, int backlog, int burst, double paidShare, Duration duration, Duration patience) {
    /** Of the orders that arrive in the steady scenario. */
    public static final Duration TIMEOUT = Duration.ofSeconds(1);
    /** Orders that fall due each second in a fault. */
    public static final int FAULT_RATE = 40;

    /** How long a restarted backend may take to deliver what the killed process was handing to the shop's handler. */
    public static final Duration TAKEOVER_ALLOWANCE = Duration.ofSeconds(10);

    private static final Duration DRAIN_FOR_EACH = Duration.ofMillis(5);
    private static final int WARM_UP_ORDERS = 2_000;
    private static final Duration LONGEST_WARM_UP = Duration.ofSeconds(5);

    public List<PlannedOrder> orders(Scenario scenario) {
        return switch (scenario) {
            case STEADY -> workloads().steady(during(rate), duration, TIMEOUT, paidShare);
            case BURST -> workloads().burst(burst);
            case RESTART, REDIS_CUT, REDIS_LOSS -> workloads().spread(during(FAULT_RATE), duration);
        };
    }

    public Stream<PlannedOrder> waiting() {
        return workloads().backlog(backlog);
    }

    /** A burst gets time to drain on top, and a restart the time for a lease to run out. */
    public Duration waitIn(Scenario scenario) {
        return switch (scenario) {
            case BURST -> patience.plus(DRAIN_FOR_EACH.multipliedBy(burst));
            case RESTART -> patience.plus(TAKEOVER_ALLOWANCE);
            case STEADY, REDIS_CUT, REDIS_LOSS -> patience;
        };
    }

    /**
     * From a tenth to half of the duration, by the seed, and the same for every variant. A fixed moment would always
     * meet a variant's periodic checks in the same phase.
     */
    public Duration faultBegins(Scenario scenario) {
        long millis = duration.toMillis();
        return Duration.ofMillis(
                new SplittableRandom(seed * 31 + scenario.label().hashCode()).nextLong(millis / 10, millis / 2));
    }

    /** How long the variant stays dead, or the connection cut. */
    public Duration faultLasts() {
        return duration.multipliedBy(2).dividedBy(5);
    }

    /** How long the servers are watched while the backlog waits and nothing is due. */
    public Duration idle() {
        return duration.multipliedBy(2).dividedBy(5);
    }

    /** Arrivals, payments and a burst: every path that is timed later. None is placed ahead, so it needs no lead. */
    List<PlannedOrder> warmUp() {
        Stream<PlannedOrder> together = workloads().burst(Math.min(burst, WARM_UP_ORDERS)).stream()
                .map(order -> new PlannedOrder(order.id(), Duration.ZERO, null, TIMEOUT, null));
        Duration span = Collections.min(List.of(duration, LONGEST_WARM_UP));
        int singly = Math.min(during(rate), WARM_UP_ORDERS);
        return Stream.concat(together, workloads().steady(singly, span, TIMEOUT, 0.5).stream())
                .toList();
    }

    private int during(int perSecond) {
        return (int) Math.max(1, perSecond * duration.toMillis() / 1_000);
    }

    private Workloads workloads() {
        return new Workloads(seed, OrderShape.PLAIN);
    }
}

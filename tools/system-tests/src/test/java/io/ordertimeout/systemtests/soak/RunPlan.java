package io.ordertimeout.systemtests.soak;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import java.time.Duration;

/**
 * Where a run takes place, and its size. The seed fixes the faults and the orders; how they interleave is up to the machine.
 *
 * @param rollout whether the instances change their settings during the run; see {@link Rollout}
 * @param faults how many recurring ones
 * @param length the time over which orders are placed and faults begin
 */
record RunPlan(DatabaseProduct database, boolean rollout, long seed, int orders, int faults, Duration length) {

    /** One second of traffic at the same rate, with orders of its own. */
    RunPlan oneSecond(int number) {
        int perSecond = (int) Math.max(1, orders / length.toSeconds());
        return new RunPlan(database, rollout, seed + number, perSecond, 0, Duration.ofSeconds(1));
    }
}

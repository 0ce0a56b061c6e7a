package io.ordertimeout.benchmarks.contender;

import io.ordertimeout.benchmarks.environment.Checks;
import io.ordertimeout.benchmarks.environment.Progress;
import io.ordertimeout.benchmarks.environment.Waits;
import io.ordertimeout.compare.measure.LeadTooShortException;
import io.ordertimeout.compare.measure.Measurement;
import io.ordertimeout.compare.measure.Trial;
import io.ordertimeout.compare.workload.PlannedOrder;
import io.ordertimeout.compare.workload.Workloads;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Takes one contender through a warm-up and its workloads, and checks its rows in the database after each. */
public final class ContenderRun implements AutoCloseable {
    /** The longest wait for orders that must end. */
    public static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final Duration SLACK = Duration.ofSeconds(1);
    private static final Duration COLD_LEAD = Duration.ofSeconds(2);
    private static final int TRIES = 3;

    private final HttpContender contender;
    private final Workloads workloads;
    private final long cancelledBefore;
    private final WarmContender warm;
    private Duration placingEach = Duration.ZERO;
    private long played;
    private int rounds;

    public ContenderRun(HttpContender contender, Workloads workloads) {
        this.contender = contender;
        this.workloads = workloads;
        this.cancelledBefore = contender.tables().cancelled();
        this.warm = new WarmContender(contender);
    }

    /** Half of the orders fall due as they are placed, and half in a burst. This also shows how fast it places. */
    public void warmUp(int orders) {
        List<PlannedOrder> half = workloads.burst(Math.max(1, orders / 2));
        played += half.size();
        trial().load(renamed(half.stream()));
        placingEach = warm.placing().dividedBy(half.size()).dividedBy(2);
        play(half, PATIENCE);
        // Placing time sets how far ahead deadlines lie. A cold JVM's mean would put them needlessly far.
        placingEach = warm.quickestPlacing();
    }

    public void load(int waiting) {
        trial().load(renamed(workloads.backlog(waiting)));
    }

    /** Places the orders ahead, and waits for them until that long after the last deadline. */
    public Measurement play(List<PlannedOrder> orders, Duration wait) {
        for (int tries = 1; ; tries++) {
            if (warm.cancellations() < played) {
                settle();
            }
            Duration lead = placingEach.multipliedBy(orders.size() * 5L / 4).plus(SLACK);
            try {
                return playOnce(orders, lead, wait);
            } catch (LeadTooShortException e) {
                if (tries == TRIES) {
                    throw e;
                }
                Progress.say("  " + e.getMessage() + "; playing again");
                placingEach = e.needed().dividedBy(orders.size());
            }
        }
    }

    /** For a process that has just started. It is not tried again, since the JVM would then be warm. */
    public Measurement playCold(List<PlannedOrder> orders) {
        return playOnce(orders, COLD_LEAD, PATIENCE);
    }

    @Override
    public void close() {
        contender.stop();
    }

    private Measurement playOnce(List<PlannedOrder> orders, Duration lead, Duration wait) {
        played += orders.size();
        int earlierRepeats = warm.repeats();
        Measurement measured = trial().run(renamed(orders.stream()).toList(), List.of(), lead, wait);
        placingEach = warm.placing().dividedBy(orders.size());
        if (measured.missed() == 0) {
            settle();
        }
        if (!contender.mayRepeat()) {
            Checks.same("Repeated deliveries", 0, warm.repeats());
        }
        return measured.plusDuplicates(warm.repeats() - earlierRepeats);
    }

    /** Waits for all the orders played so far, and counts their rows. */
    private void settle() {
        Waits.until(PATIENCE, () -> warm.cancellations() >= played);
        Checks.same("Commits", played, warm.cancellations());
        Checks.same(
                "Cancelled rows", cancelledBefore + played, contender.tables().cancelled());
        Checks.same("Event rows", cancelledBefore + played, contender.tables().events());
    }

    private Trial trial() {
        Trial trial = new Trial(warm);
        trial.start();
        return trial;
    }

    /** Gives the orders ids that no earlier round on this database has used, and that sort after those. */
    private Stream<PlannedOrder> renamed(Stream<PlannedOrder> orders) {
        String round = "r" + Long.toString(36L * 36 * 36 * 36 + cancelledBefore + rounds++, 36);
        return orders.map(order -> new PlannedOrder(round + order.id(), null, null, order.dueAt(), order.metadata()));
    }
}

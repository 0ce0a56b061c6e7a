package io.ordertimeout.compare.measure;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;

/** Compares each commit with its order's deadline. It keeps nothing for the backlog, none of which should end. */
public final class Recorder implements Contender.CancellationListener {
    private static final class Expected {
        private final long deadline;
        private boolean ended;

        private Expected(long deadline) {
            this.deadline = deadline;
        }
    }

    private final Map<String, Expected> orders = new HashMap<>();
    private final Map<String, Integer> firedBy = new TreeMap<>();
    private final Histogram lateness = new Histogram(4);
    private long firstDeadline = Long.MAX_VALUE;
    private long lastDeadline;
    private long lastCommit;
    private int open;
    private int paid;
    private int early;
    private int duplicates;

    /** Call it before the order is placed. */
    public synchronized void expect(String id, Instant deadline) {
        orders.put(id, new Expected(deadline.toEpochMilli()));
        lastDeadline = Math.max(lastDeadline, deadline.toEpochMilli());
        open++;
    }

    public synchronized void paid(String id) {
        Expected order = orders.get(id);
        if (order != null && end(order)) {
            paid++;
        }
    }

    @Override
    public synchronized void cancelled(String id, String by, Instant committedAt) {
        Expected order = orders.get(id);
        long at = committedAt.toEpochMilli();
        if (order == null || at < order.deadline) {
            early++;
        }
        if (order != null && end(order)) {
            lateness.recordValue(Math.max(0, at - order.deadline));
            firedBy.merge(by, 1, Integer::sum);
            firstDeadline = Math.min(firstDeadline, order.deadline);
            lastCommit = Math.max(lastCommit, at);
        }
    }

    public synchronized boolean allEnded() {
        return open == 0;
    }

    public synchronized Instant lastDeadline() {
        return Instant.ofEpochMilli(lastDeadline);
    }

    public synchronized List<String> ids() {
        return List.copyOf(orders.keySet());
    }

    /** Takes the number of missed orders from the caller, since only the database knows it. */
    public synchronized Measurement measurement(int missed) {
        long cancelled = lateness.getTotalCount();
        Map<String, Double> shares = new TreeMap<>();
        firedBy.forEach((by, count) -> shares.put(by, (double) count / cancelled));
        return new Measurement(
                orders.size() - paid,
                paid,
                missed,
                early,
                duplicates,
                cancelled == 0 ? null : Lateness.of(lateness),
                cancelled == 0 ? 0 : cancelled * 1000.0 / Math.max(1, lastCommit - firstDeadline),
                shares);
    }

    private boolean end(Expected order) {
        if (order.ended) {
            duplicates++;
            return false;
        }
        order.ended = true;
        open--;
        return true;
    }
}

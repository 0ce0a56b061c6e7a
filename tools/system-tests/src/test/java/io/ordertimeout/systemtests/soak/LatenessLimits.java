package io.ordertimeout.systemtests.soak;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** By when each row had to be handled: promise 4 with its exceptions. Faults of Redis, the receiver and the clock excuse nothing. */
final class LatenessLimits {
    static final long LOCK_MILLIS = 60_000;
    /** What fell due during downtime is a burst, which is given this long for each row to drain. */
    private static final long DRAIN_MILLIS_PER_ROW = 1;
    /** So many rows on one deadline, as at the end of a grace, are a burst too. */
    private static final int BURST = 20;
    /** Each instance looks this often for a grace that the resuming one did not finish granting. */
    private static final long GRANT_MILLIS = 1_000;
    /** A signal lands a little after the time in the fault log. */
    private static final long SIGNAL_MILLIS = 250;

    /** Why a row had longer than the promised time. */
    enum Extension {
        /** It had no longer. */
        NONE,
        /** It fell due in a burst, in or around downtime or a pause, or before the call that set its deadline had returned. */
        DOWNTIME,
        /** An instance may have had it locked or leased when it failed. */
        LOCK,
        /** The payment check was working through orders that fell due before it. */
        QUEUE
    }

    record Limit(Extension extension, long until) {}

    private final long limit;
    private final List<Downtime.Span> downtime;
    private final List<Outage> leavingLocks;
    private final List<Pause> pauses;
    private final List<PaymentGateway.Ask> asks;
    private final Map<Long, Long> rowsDueAt;

    /**
     * @param timesWithoutCheck empty unless the rows need the payment check, which a {@link Rollout} brings
     * @param asks likewise
     * @param deadlines of all rows that had to be handled, to size the bursts
     */
    LatenessLimits(
            Duration limit,
            List<Outage> outages,
            List<Pause> pauses,
            List<Outage> timesWithoutCheck,
            List<PaymentGateway.Ask> asks,
            long[] deadlines) {
        this.limit = limit.toMillis();
        this.pauses = pauses;
        this.asks = asks;
        boolean checked = !timesWithoutCheck.isEmpty();
        this.rowsDueAt = LongStream.of(deadlines).boxed().collect(groupingBy(at -> at, counting()));
        // A lease outlives a fault of the database, while a lock does not. An orderly stop leaves neither.
        this.leavingLocks = outages.stream()
                .filter(outage -> outage.fault() != Fault.INSTANCE_UPDATED)
                .filter(outage -> outage.fault().target == Fault.Target.INSTANCE
                        // The starter fires alarms too.
                        || outage.fault().target == Fault.Target.SHOP
                        || (checked && outage.fault().stopsWrites()))
                .toList();
        List<Outage> hindrances = new ArrayList<>(outages);
        hindrances.addAll(timesWithoutCheck);
        this.downtime = Downtime.of(hindrances, pauses).stream()
                .map(span -> new Downtime.Span(
                        span.from(),
                        span.to()
                                + DRAIN_MILLIS_PER_ROW
                                        * LongStream.of(deadlines)
                                                .filter(at -> span.from() <= at && at <= span.to())
                                                .count()))
                .toList();
    }

    Limit of(Snapshot row, List<Call> calls) {
        long together = rowsDueAt.get(row.dueAt());
        long start = calls.stream()
                .filter(call -> call.operation() == Call.Operation.PLACE || call.operation() == Call.Operation.MOVE)
                // A reply that shows it ended says nothing of when its deadline was committed.
                .filter(call -> call.shown() == null || call.shown().isPending())
                .mapToLong(call -> call.roundTrip().endedAt())
                .reduce(row.dueAt() + (together < BURST ? 0 : together * DRAIN_MILLIS_PER_ROW), Math::max);
        long until = afterDowntime(start);
        Extension extension = until == row.dueAt() + limit ? Extension.NONE : Extension.DOWNTIME;
        Limit locked = afterLocks(new Limit(extension, until), row, calls);
        long queuedUntil = row.closedAt() > locked.until() ? afterDowntime(lastAskAhead(row)) : locked.until();
        // An instance can also fail just as the row's turn in the queue has come.
        return queuedUntil > locked.until() ? afterLocks(new Limit(Extension.QUEUE, queuedUntil), row, calls) : locked;
    }

    private Limit afterLocks(Limit before, Snapshot row, List<Call> calls) {
        Limit after = before;
        for (Outage outage : leavingLocks) {
            if (outage.from() <= after.until() && mayHaveLocked(outage, row, calls)) {
                after = new Limit(
                        Extension.LOCK, Math.max(after.until(), afterDowntime(outage.from() + LOCK_MILLIS - limit)));
            }
        }
        return after;
    }

    /** A queue that stalls excuses nothing: the first order behind the stall has no recent ask ahead of it. */
    private long lastAskAhead(Snapshot row) {
        return asks.stream()
                .filter(ask ->
                        ask.order().dueAt() <= row.dueAt() && !ask.order().id().equals(row.id()))
                .mapToLong(PaymentGateway.Ask::at)
                .filter(at -> at <= row.closedAt())
                .reduce(row.dueAt(), Math::max);
    }

    /** The end of the first stretch, as long as the limit, in which the service was up throughout. */
    private long afterDowntime(long start) {
        long from = start;
        for (Downtime.Span span : downtime) {
            if (span.from() < from + limit) {
                from = Math.max(from, span.to());
            }
        }
        return from + limit;
    }

    /** Only an open row can be locked: by an alarm for a deadline that it has or had, by a call under way, or for its grace. */
    private boolean mayHaveLocked(Outage outage, Snapshot row, List<Call> calls) {
        long failedAt = outage.from() + SIGNAL_MILLIS;
        if (!row.isPending() && row.closedAt() < outage.from()) {
            return false;
        }
        boolean granting = pauses.stream()
                .anyMatch(pause -> pause.resumeSentAt() <= failedAt
                        && outage.from() <= pause.resumedAt() + GRANT_MILLIS
                        && row.dueAt() <= pause.resumedAt() + Deployment.DEFAULT_TIMEOUT.toMillis());
        return granting
                || row.dueAt() <= failedAt
                || calls.stream()
                        .anyMatch(call -> (call.shown() != null && call.shown().dueAt() <= failedAt)
                                || (outage.fault().target != Fault.Target.SHOP
                                        && call.roundTrip().instance() == outage.instance()
                                        && call.roundTrip().sentAt() <= failedAt
                                        && call.roundTrip().endedAt() >= outage.from()));
    }
}

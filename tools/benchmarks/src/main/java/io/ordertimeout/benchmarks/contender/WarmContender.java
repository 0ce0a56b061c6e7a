package io.ordertimeout.benchmarks.contender;

import io.ordertimeout.benchmarks.probe.CommitLog;
import io.ordertimeout.compare.measure.Contender;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Keeps a contender running from one trial to the next, so that it stays warm, and counts what passes through. */
final class WarmContender implements Contender {
    private final HttpContender contender;
    private final AtomicLong cancellations = new AtomicLong();
    private final AtomicInteger repeats = new AtomicInteger();

    private volatile CancellationListener current = (id, firedBy, at) -> {};

    private final List<Duration> placingsEach = new ArrayList<>();
    private Duration placing = Duration.ZERO;

    WarmContender(HttpContender contender) {
        this.contender = contender;
        contender.start((id, firedBy, at) -> {
            if (firedBy.equals(CommitLog.REPEAT)) {
                repeats.incrementAndGet();
            } else {
                current.cancelled(id, firedBy, at);
                cancellations.incrementAndGet();
            }
        });
    }

    long cancellations() {
        return cancellations.get();
    }

    /** Second deliveries since the start. No trial is told, since one may be of an earlier trial's order. */
    int repeats() {
        return repeats.get();
    }

    /** The time that the current trial has spent on placing. */
    Duration placing() {
        return placing;
    }

    /** The time for each order in the quickest batch so far. */
    Duration quickestPlacing() {
        return Collections.min(placingsEach);
    }

    @Override
    public void start(CancellationListener commits) {
        current = commits;
        placing = Duration.ZERO;
    }

    @Override
    public Clock clock() {
        return contender.clock();
    }

    @Override
    public void place(List<OrderToPlace> orders) {

        long began = System.nanoTime();
        contender.place(orders);
        Duration took = Duration.ofNanos(System.nanoTime() - began);
        placing = placing.plus(took);
        placingsEach.add(took.dividedBy(orders.size()));
    }

    @Override
    public boolean pay(String id) {
        return contender.pay(id);
    }

    @Override
    public List<String> stillOpen(List<String> ids) {
        return contender.stillOpen(ids);
    }

    @Override
    public void stop() {}
}

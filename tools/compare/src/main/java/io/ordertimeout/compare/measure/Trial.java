package io.ordertimeout.compare.measure;

import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import io.ordertimeout.compare.workload.PlannedOrder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One contender, through one workload: {@link #start}, {@link #load} any backlog, {@link #run} once, close. */
public final class Trial implements AutoCloseable {
    private static final Duration CHECK_EVERY = Duration.ofMillis(20);

    private final Contender contender;
    private final CountDownLatch abort;
    private final Recorder recorder = new Recorder();

    public Trial(Contender contender) {
        this(contender, new CountDownLatch(1));
    }

    /** Once the latch has counted down, each step throws {@link CancellationException}. No thread need be interrupted. */
    public Trial(Contender contender, CountDownLatch abort) {
        this.contender = contender;
        this.abort = abort;
    }

    /** Also starts the contender again after an action has stopped it. */
    public void start() {
        contender.start(recorder);
    }

    /** Places orders that are not measured. Their times count from their placing. */
    public void load(Stream<PlannedOrder> backlog) {
        inBatches(backlog, batch -> {
            Instant now = contender.clock().instant();
            contender.place(
                    batch.stream().map(order -> OrderToPlace.of(order, now)).toList());
        });
    }

    /**
     * Runs the orders and actions, and waits for the orders to end.
     *
     * @param lead from now to the start of the run, in which the orders that are placed ahead must be placed
     * @param wait from the last deadline or action until an open order counts as missed
     * @throws LeadTooShortException if placing outlasted the lead. Those orders stay in the contender's database
     */
    public Measurement run(List<PlannedOrder> orders, List<TimedAction> actions, Duration lead, Duration wait) {
        drive(orders, actions, lead, wait);
        return audit();
    }

    /** The first half of {@link #run}, for a caller that reads the servers' usage before the audit disturbs them. */
    public void drive(List<PlannedOrder> orders, List<TimedAction> actions, Duration lead, Duration wait) {
        Instant start = contender.clock().instant().plus(lead);
        List<PlannedOrder> ahead =
                orders.stream().filter(order -> order.placeAt() == null).toList();
        inBatches(
                ahead.stream(),
                batch -> place(batch.stream()
                        .map(order -> OrderToPlace.of(order, start))
                        .toList()));
        Duration spare = Duration.between(contender.clock().instant(), start);
        if (spare.isNegative() && !ahead.isEmpty()) {
            throw new LeadTooShortException(lead, lead.minus(spare));
        }
        sleep(spare);
        new WorkloadDriver(this, orders, actions).run();

        Duration untilLast = Duration.between(contender.clock().instant(), recorder.lastDeadline());
        long end = System.nanoTime() + Math.max(0, untilLast.toNanos()) + wait.toNanos();
        while (!recorder.allEnded() && System.nanoTime() < end) {
            sleep(CHECK_EVERY);
        }
    }

    /** The second half: asks the database which orders are still open. */
    public Measurement audit() {
        List<String> open = new ArrayList<>();
        inBatches(recorder.ids().stream(), ids -> open.addAll(contender.stillOpen(ids)));
        return recorder.measurement(open.size());
    }

    public void sleep(Duration time) {
        try {
            if (abort.await(time.toNanos(), TimeUnit.NANOSECONDS)) {
                throw new CancellationException();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    public void throwIfAborted() {
        sleep(Duration.ZERO);
    }

    @Override
    public void close() {
        contender.stop();
    }

    /** Each order gets its whole timeout, however far placing has fallen behind. */
    void arrive(List<PlannedOrder> orders) {
        inBatches(orders.stream(), batch -> {
            Instant now = contender.clock().instant();
            place(batch.stream()
                    .map(order -> OrderToPlace.of(order, order.placeAt() == null ? now : now.minus(order.placeAt())))
                    .toList());
        });
    }

    void pay(String id) {
        throwIfAborted();
        if (contender.pay(id)) {
            recorder.paid(id);
        }
    }

    private void place(List<OrderToPlace> orders) {
        orders.forEach(order -> recorder.expect(order.id(), order.expiresAt()));
        contender.place(orders);
    }

    private <T> void inBatches(Stream<T> items, Consumer<List<T>> action) {
        Batches.of(items).forEachOrdered(batch -> {
            throwIfAborted();
            action.accept(batch);
        });
    }
}

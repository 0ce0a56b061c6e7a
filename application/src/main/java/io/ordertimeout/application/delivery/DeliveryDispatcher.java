package io.ordertimeout.application.delivery;

import io.ordertimeout.application.delivery.DeliveryQueue.Leased;
import io.ordertimeout.application.endpoint.CallListener;
import io.ordertimeout.application.endpoint.CircuitBreaker;
import io.ordertimeout.application.endpoint.EndpointExecutor;
import io.ordertimeout.application.feed.FeedSequencer;
import io.ordertimeout.application.loop.Loop;
import io.ordertimeout.domain.change.StoreUnavailableException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Delivers events to one receiver. First tries, retries and replays share one path: lease, send, save. Leases are short
 * and renewed while this instance lives, so that another soon takes over when it dies. A backlog waits in the database,
 * where it costs no memory and spends no attempts.
 */
public final class DeliveryDispatcher implements AutoCloseable {
    static final Duration LEASE = Duration.ofSeconds(10);
    private static final Duration RENEW_EVERY = Duration.ofSeconds(3);
    private static final Duration LOOK_FOR_DUE_EVERY = Duration.ofMillis(250);
    /** Registering again also makes a new cursor, should the receiver have been forgotten while we were frozen. */
    private static final Duration REGISTER_EVERY = Duration.ofMinutes(1);

    private static final Duration LONGEST_GAP = Duration.ofSeconds(10);
    private static final int MOST_PREFETCHED = 1_000;
    private static final int NEW_FOR_EACH_PROBE = 500;
    private static final int DUE_FOR_EACH_PROBE = 50;

    private final Receiver receiver;
    private final DeliverySender sender;
    private final DeliveryQueue queue;
    private final FeedSequencer sequencer;
    private final Clock clock;
    private final CircuitBreaker breaker;
    private final EndpointExecutor executor;
    private final Loop loop;
    private final Runnable onFeedGrown;
    private final LeasedDeliveries leases;
    private final BatchSender batches;
    private final FailedDeliveryLog failures;

    /**
     * How many deliveries are leased beyond those under way. It grows while the receiver is quick, so that one
     * transaction takes hundreds, and shrinks while it is slow, so that other instances can share the work.
     */
    private final AtomicInteger prefetch = new AtomicInteger();

    private volatile Instant lookForDueAt = Instant.EPOCH;

    // Only synchronized methods use the fields below.
    private long sent;
    private long position = -1;
    private boolean newFirst;
    private Instant refillAt = Instant.EPOCH;
    private Instant renewAt = Instant.EPOCH;
    private Instant registerAt = Instant.EPOCH;

    /** @param inTurn see {@link EndpointExecutor} */
    public DeliveryDispatcher(
            Receiver receiver,
            DeliverySender sender,
            Executor inTurn,
            DeliveryQueue queue,
            FeedSequencer sequencer,
            CallListener listener,
            Clock clock) {
        this.receiver = receiver;
        this.sender = sender;
        this.queue = queue;
        this.sequencer = sequencer;
        this.clock = clock;
        this.breaker = new CircuitBreaker(Receiver.describe(receiver.name()), LONGEST_GAP, clock);
        this.executor = new EndpointExecutor(receiver.target(), breaker, listener, inTurn);
        this.leases = new LeasedDeliveries(queue, receiver instanceof Webhook);
        this.failures = new FailedDeliveryLog(receiver, clock);
        this.batches = new BatchSender(receiver, sender, executor, leases, failures, this::refillIfRunningLow, clock);
        this.loop = new Loop("deliver-" + receiver.name(), this::pass);
        this.onFeedGrown = loop::wake;
    }

    /** Registers the receiver before it returns, so that it gets every event from here on. */
    public void start() {
        register();
        sequencer.subscribe(onFeedGrown);
        loop.start();
    }

    public Receiver receiver() {
        return receiver;
    }

    /** Looks for due deliveries at once, since an operator says that the receiver is fixed. */
    public void replayed() {
        breaker.reset();
        lookForDueAt = Instant.EPOCH;
        loop.wake();
    }

    @Override
    public void close() {
        sequencer.unsubscribe(onFeedGrown);
        loop.close();
        executor.close();
        failures.flush();
        try {
            leases.saveFinished();
            leases.setLeaseEnd(clock.instant());
        } catch (StoreUnavailableException e) {
            // The leases run out by themselves.
        }
        sender.close();
    }

    /** Delivers all that is due, and returns when the receiver has answered. For tests that step the clock. */
    public synchronized void drain() {
        long before;
        do {
            executor.awaitIdle();
            breaker.reset();
            lookForDueAt = Instant.EPOCH;
            before = sent;
            refill();
        } while (sent > before);
    }

    synchronized Duration pass() {
        failures.flushIfDue();
        Instant now = clock.instant();
        if (now.isAfter(renewAt)) {
            leases.saveFinished();
            leases.setLeaseEnd(now.plus(LEASE));
            renewAt = now.plus(RENEW_EVERY);
            prefetch.updateAndGet(before -> before / 2);
        }
        if (now.isAfter(registerAt)) {
            register();
        }
        if (breaker.isOpen()) {
            prefetch.set(0);
            leases.saveFinished();
            probe();
        } else if (isRunningLow() || now.isAfter(refillAt)) {
            refill();
            refillAt = now.plus(LOOK_FOR_DUE_EVERY);
        }
        Duration untilProbe = breaker.remaining();
        return untilProbe.isZero() || untilProbe.compareTo(LOOK_FOR_DUE_EVERY) > 0 ? LOOK_FOR_DUE_EVERY : untilProbe;
    }

    /** Refilling only when half of the prefetched deliveries are gone keeps the transactions few and large. */
    private boolean isRunningLow() {
        int wanted = prefetch.get() / receiver.largestBatch();
        return executor.freeCapacity(wanted) > wanted / 2;
    }

    /** New events and retries take turns at going first, so that neither can starve the other. */
    private void refill() {
        long delivered = leases.saveFinished();
        int wanted = prefetch.updateAndGet(before -> (int) Math.min(MOST_PREFETCHED, before + delivered / 2));
        int capacity = executor.freeCapacity(wanted / receiver.largestBatch()) * receiver.largestBatch();
        newFirst = !newFirst;
        capacity -= send(newFirst ? takeNew(capacity, receiver.largestBatch()) : takeDue(capacity));
        send(newFirst ? takeDue(capacity) : takeNew(capacity, receiver.largestBatch()));
    }

    /**
     * Sends one event while the circuit breaker is open. The receiver may be down, or it may only reject a long run of
     * events. If the probe were always the oldest event, such a run would hold up the good events behind it for ever.
     * So the probe is the newest of a page of new events, or else a random one of those due for a retry. The rest of
     * the page is put back without spending an attempt.
     */
    private void probe() {
        if (executor.freeCapacity(0) == 0) {
            return;
        }
        List<Leased> fresh = takeNew(NEW_FOR_EACH_PROBE, 1);
        List<Leased> page = fresh.isEmpty() ? takeDue(DUE_FOR_EACH_PROBE) : fresh;
        if (page.isEmpty()) {
            return;
        }
        int chosen = fresh.isEmpty() ? ThreadLocalRandom.current().nextInt(page.size()) : page.size() - 1;
        Instant now = clock.instant();
        for (int i = 0; i < page.size(); i++) {
            Delivery delivery = page.get(i).delivery();
            if (i == chosen) {
                send(List.of(page.get(i)));
            } else if (leases.hold(delivery)) {
                leases.finish(delivery.dueAt(now));
            }
        }
        leases.saveFinished();
    }

    private List<Leased> takeNew(int limit, int longestRange) {
        if (limit <= 0 || position == sequencer.position()) {
            return List.of();
        }
        DeliveryQueue.Taken taken = queue.takeNew(
                receiver.name(),
                new DeliveryQueue.Selection(receiver.filter(), limit, longestRange, receiver.needsOrders()),
                leaseEnd());
        position = taken.position();
        return taken.leased();
    }

    private List<Leased> takeDue(int limit) {
        Instant now = clock.instant();
        if (limit <= 0 || now.isBefore(lookForDueAt)) {
            return List.of();
        }
        List<Leased> due = queue.takeDue(receiver.name(), limit, leaseEnd());
        if (due.isEmpty()) {
            lookForDueAt = now.plus(LOOK_FOR_DUE_EVERY);
        }
        return due;
    }

    /** Returns how many events they are. */
    private int send(List<Leased> leased) {
        sent += batches.send(leased);
        return leased.stream().mapToInt(each -> each.events().size()).sum();
    }

    private void refillIfRunningLow() {
        if (isRunningLow()) {
            loop.wake();
        }
    }

    private Instant leaseEnd() {
        return clock.instant().plus(LEASE);
    }

    private void register() {
        queue.register(receiver.name());
        // After a restore the feed may have grown back to the very position that is remembered here.
        position = -1;
        registerAt = clock.instant().plus(REGISTER_EVERY);
    }
}

package io.ordertimeout.application.delivery;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.application.delivery.Outbox.Claim;
import io.ordertimeout.application.delivery.Outbox.Pick;
import io.ordertimeout.application.endpoint.CallListener;
import io.ordertimeout.application.endpoint.CircuitBreaker;
import io.ordertimeout.application.endpoint.EndpointExecutor;
import io.ordertimeout.application.loop.Loop;
import io.ordertimeout.domain.change.StoreUnavailableException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/**
 * Delivers events to one receiver, choosing which rows go next. New ones come from memory ({@link FreshRows}), and a backlog or a retry
 * from the table. Without work it costs nothing.
 */
public final class DeliveryDispatcher implements AutoCloseable {
    private static final Duration PAUSE_WHILE_BUSY = Duration.ofMillis(200);
    private static final Duration UNTIL_WOKEN = Duration.ofDays(1);
    private static final Duration LONGEST_GAP = Duration.ofSeconds(10);

    private final Receiver receiver;
    private final DeliverySender sender;
    private final Outbox outbox;
    private final Clock clock;
    private final CircuitBreaker breaker;
    private final EndpointExecutor executor;
    private final Loop loop;
    private final HeldRows held;
    private final CallSizer sizer;
    private final ListSender lists;
    private final FreshRows fresh;

    /** From when the table is known to hold a due row: {@code MIN} for now, {@code MAX} if none is known. The sweep finds those that this instance does not know of. */
    private final AtomicReference<Instant> tableDueAt = new AtomicReference<>(Instant.MAX);

    // Only synchronized methods use the fields below.
    private long sent;
    private long sentAtLastDrain;
    private boolean freshFirst;
    private boolean newestNext;

    public DeliveryDispatcher(
            Receiver receiver,
            DeliverySender sender,
            Supplier<Runnable> permits,
            Outbox outbox,
            CallListener listener,
            Clock clock) {
        this.receiver = receiver;
        this.sender = sender;
        this.outbox = outbox;
        this.clock = clock;
        this.breaker = new CircuitBreaker(Receiver.describe(receiver.name()), LONGEST_GAP, clock);
        this.executor = new EndpointExecutor(receiver.target(), breaker, listener, permits, this::wakeIfRunningLow);
        this.held = new HeldRows(outbox, receiver.lease());
        this.fresh = new FreshRows(receiver.lease());
        this.sizer = new CallSizer(receiver);
        this.lists = new ListSender(receiver, sender, executor, outbox, held, sizer, clock);
        this.loop = new Loop("deliver-" + receiver.name(), this::pass);
    }

    Receiver receiver() {
        return receiver;
    }

    void start() {
        loop.start();
    }

    /** Whether new rows should be leased to it. */
    boolean hasRoom() {
        return fresh.hasRoom();
    }

    /** Takes a row that this instance has just committed. One with no lease is claimed from the table. */
    void offer(Claim claim) {
        if (claim.row().dueAt().isAfter(clock.instant())) {
            fresh.add(claim);
        } else {
            tableIsDueAt(Instant.MIN);
        }
        wakeIfRunningLow();
    }

    boolean knowsOfDueRows() {
        return !requireNonNull(tableDueAt.get()).isAfter(clock.instant());
    }

    void onDueRows() {
        tableIsDueAt(Instant.MIN);
        loop.wake();
    }

    /** Looks for due rows at once, since an operator says that the receiver is fixed. */
    void replayed() {
        breaker.reset();
        onDueRows();
    }

    /** Delivers all that is due, and says whether anything was sent since the last time. For tests that step the clock. */
    synchronized boolean drain() {
        long before;
        do {
            executor.awaitIdle();
            before = sent;
            breaker.reset();
            tableIsDueAt(Instant.MIN);
            pass();
        } while (sent > before || !held.versions().isEmpty());
        // The background loop may have sent some since the last drain, and those may have made new events too.
        boolean any = sent > sentAtLastDrain;
        sentAtLastDrain = sent;
        return any;
    }

    @Override
    public void close() {
        loop.close();
        executor.close();
        try {
            giveBackAll();
        } catch (StoreUnavailableException e) {
            // The leases run out by themselves.
        } finally {
            lists.flushLog();
            sender.close();
        }
    }

    synchronized Duration pass() {
        Instant now = clock.instant();
        leaveToTheTable(fresh.takeOld(now), now);
        lists.takeResults();
        held.saveOutcomes().ifPresent(this::tableIsDueAt);
        held.renew(now);
        if (breaker.isOpen()) {
            probe();
        } else if (isRunningLow()) {
            refill();
        }
        if (held.versions().isEmpty() && fresh.isEmpty() && !knowsOfDueRows() && !lists.hasLogToFlush()) {
            return UNTIL_WOKEN;
        }
        Duration untilProbe = breaker.remaining();
        return untilProbe.isZero() || untilProbe.compareTo(PAUSE_WHILE_BUSY) > 0 ? PAUSE_WHILE_BUSY : untilProbe;
    }

    private synchronized void giveBackAll() {
        lists.takeResults();
        held.saveOutcomes();
        fresh.take(Integer.MAX_VALUE).forEach(held::hold);
        held.giveBackAll(clock.instant());
    }

    /** They are due from when the first was written, so that a row written since with no lease is still the table's newest. */
    private void leaveToTheTable(List<Claim> claims, Instant now) {
        for (Claim claim : claims) {
            if (claim.row().dueAt().isAfter(now)) {
                held.saveLater(claim.row().givenBack(fresh.writtenAt(claims.get(0))));
            } else {
                tableIsDueAt(now);
            }
        }
    }

    /** Refilling only when half of the prefetched calls are gone keeps the transactions few and large. */
    private boolean isRunningLow() {
        int prefetch = sizer.prefetchedCalls();
        return executor.freeCapacity(prefetch) > prefetch / 2;
    }

    private void wakeIfRunningLow() {
        if (isRunningLow() || breaker.isOpen() || lists.hasFailure()) {
            loop.wake();
        }
    }

    /** Memory and the table take turns at going first, and so do the table's two ends. So no backlog starves fresh events, nor they it. */
    private void refill() {
        int listSize = sizer.listSize();
        freshFirst = !freshFirst;
        if (freshFirst) {
            sendFresh(listSize);
        }
        int calls = executor.freeCapacity(sizer.prefetchedCalls());
        if (calls > 0 && knowsOfDueRows()) {
            sendDue(Pick.OLDEST, calls, listSize);
        }
        if (!freshFirst) {
            sendFresh(listSize);
        }
    }

    private void sendFresh(int listSize) {
        List<Claim> claims = new ArrayList<>();
        for (Claim claim : fresh.take(executor.freeCapacity(sizer.prefetchedCalls()) * listSize)) {
            if (claim.events().size() > listSize) {
                // Claiming it from the table cuts it.
                leaveToTheTable(List.of(claim), clock.instant());
                loop.wake();
            } else {
                claims.add(claim);
            }
        }
        send(whole(claims), listSize);
    }

    /**
     * Sends one event while the circuit breaker is open. The receiver may be down, or it may only reject a long run of
     * events. If the probe were always the oldest event, such a run would hold up the good events behind it for ever.
     */
    private void probe() {
        if (executor.freeCapacity(0) == 0) {
            return;
        }
        List<Claim> newest = fresh.takeNewestSingle();
        if (!newest.isEmpty()) {
            send(whole(newest), 1);
        } else if (knowsOfDueRows()) {
            sendDue(Pick.RANDOM, 1, 1);
        }
    }

    /** Every other time it takes the newest rows instead. */
    private void sendDue(Pick usual, int calls, int listSize) {
        Pick pick = newestNext ? Pick.NEWEST : usual;
        newestNext = !newestNext;
        // Cleared first, so that a notice which comes during the claim is kept.
        tableDueAt.set(Instant.MAX);
        // Suspects run oldest first, so that the retry of one that has ended the JVM comes after the others.
        boolean takesSuspect = pick != Pick.NEWEST && !held.hasSuspect();
        List<Claim> claims =
                outbox.claimDue(receiver, new Outbox.Selection(pick, calls, listSize, takesSuspect, held.versions()));
        send(claims, listSize);
        // Only a claim that would have taken a suspect too shows that nothing is left.
        if (!claims.isEmpty() || !takesSuspect) {
            tableIsDueAt(Instant.MIN);
        }
        if (claims.isEmpty() && pick == Pick.NEWEST) {
            loop.wake();
        }
    }

    private List<Claim> whole(List<Claim> claims) {
        return claims.isEmpty() || !receiver.needsWholeEvents() ? claims : outbox.withWholeEvents(claims);
    }

    private void send(List<Claim> claims, int listSize) {
        sent += claims.size();
        lists.send(claims, listSize);
    }

    private void tableIsDueAt(Instant at) {
        tableDueAt.accumulateAndGet(at, (known, other) -> known.isBefore(other) ? known : other);
    }
}

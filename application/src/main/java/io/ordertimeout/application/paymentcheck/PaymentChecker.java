package io.ordertimeout.application.paymentcheck;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.application.dispatch.BadRowIsolator;
import io.ordertimeout.application.endpoint.Call;
import io.ordertimeout.application.endpoint.CallListener;
import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.application.endpoint.CallTarget;
import io.ordertimeout.application.endpoint.CircuitBreaker;
import io.ordertimeout.application.endpoint.EndpointExecutor;
import io.ordertimeout.application.loop.Loop;
import io.ordertimeout.application.loop.RateLimitedLog;
import io.ordertimeout.domain.alarm.Alarm;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.ChangeListener;
import io.ordertimeout.domain.change.Decision;
import io.ordertimeout.domain.order.DeadlinePolicy;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderState;
import io.ordertimeout.domain.order.OrderStore;
import io.ordertimeout.domain.order.PaymentCheckPolicy;
import io.ordertimeout.domain.order.PlacedOrder;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Asks the shop about orders that are past their deadline. For each free thread it leases an order, commits, makes the
 * call, and applies the answer in a new transaction. So no row lock is held during a call.
 *
 * <p>First questions go before repeats, and repeats get at most half of the threads, so that a few orders whose check
 * always hangs cannot hold up the rest.
 */
public final class PaymentChecker implements ChangeListener, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PaymentChecker.class);
    private static final Duration PAUSE = Duration.ofMillis(200);

    /** While no order awaits its check. This instance's own changes end it early. */
    private static final Duration IDLE_PAUSE = Duration.ofSeconds(1);
    /** Each order backs off by itself too, so the circuit breaker can probe often. */
    private static final Duration LONGEST_GAP = Duration.ofMillis(100);

    /** Short, so that another instance soon takes over from a dead one. It is renewed while a call is under way. */
    private static final Duration LEASE = Duration.ofSeconds(15);

    private static final Duration RENEW_EVERY = Duration.ofSeconds(2);

    /**
     * How the shop is asked.
     *
     * @param cancelUnverifiedAfter null for never
     */
    public record Settings(CallTarget target, @Nullable Duration cancelUnverifiedAfter) {}

    /** What the checker reads and writes. */
    public record Storage(OrderStore orders, AlarmSource alarms, BadRowIsolator badRows) {}

    private final PaymentCheckClient client;
    private final Storage storage;
    private final DeadlinePolicy policy;
    private final PaymentCheckPolicy check;
    private final PaymentAnswers answers;
    private final int mostRepeats;
    private final ChangeListener listener;
    private final Clock clock;
    private final CircuitBreaker breaker;
    private final EndpointExecutor executor;
    private final Loop loop;
    private final RateLimitedLog failures;

    /** The orders that this instance is asking about, each with the kind of alarm that began it. */
    private final Map<String, AlarmKind> underWay = new ConcurrentHashMap<>();

    private Instant renewAt = Instant.EPOCH;
    private boolean idle;

    public PaymentChecker(
            Settings settings,
            PaymentCheckClient client,
            Storage storage,
            DeadlinePolicy policy,
            ChangeListener listener,
            CallListener calls,
            Clock clock) {
        this.policy = policy;
        this.mostRepeats = Math.max(1, settings.target().maxConcurrency() / 2);
        this.client = client;
        this.storage = storage;
        this.check = new PaymentCheckPolicy(LEASE, settings.cancelUnverifiedAfter());
        this.answers = new PaymentAnswers(storage.orders(), policy, check, listener);
        this.listener = listener;
        this.clock = clock;
        this.breaker = new CircuitBreaker("the payment check", LONGEST_GAP, clock);

        this.failures = new RateLimitedLog(LOG::warn, "payment checks have failed", clock);
        this.loop = new Loop("payment-check", this::pass);
        this.executor =
                new EndpointExecutor(settings.target(), breaker, calls, EndpointExecutor.NO_PERMITS, loop::wake);
    }

    public void start() {
        loop.start();
    }

    @Override
    public void committed(List<? extends Change<?>> changes) {
        if (changes.stream()
                .anyMatch(change ->
                        change.after() instanceof Order order && order.state() instanceof OrderState.AwaitingCheck)) {
            loop.wake();
        }
    }

    @Override
    public void close() {
        loop.close();
        executor.close();
        client.close();
        failures.flush();
    }

    /** Asks about all that is due, and returns when the answers are applied. For tests that step the clock. */
    public synchronized void drain() {
        do {
            executor.awaitIdle();
            breaker.reset();
        } while (askAboutAllDue() > 0);
    }

    private synchronized Duration pass() {
        failures.flushIfDue();
        renewIfDue();
        askAboutAllDue();
        if (idle) {
            return IDLE_PAUSE;
        }
        return breaker.isOpen() ? LONGEST_GAP.dividedBy(4) : PAUSE;
    }

    /** As far as threads are free. Returns how many calls it began. */
    private int askAboutAllDue() {
        idle = false;
        int capacity = executor.freeCapacity(0);
        if (capacity == 0) {
            return 0;
        }
        Map<AlarmKind, Instant> soonest = storage.alarms().soonest(Set.copyOf(AlarmKind.paymentChecks()));
        idle = soonest.isEmpty();
        int first = askAboutDue(AlarmKind.PAYMENT_CHECK, soonest, capacity);
        int repeats = Collections.frequency(underWay.values(), AlarmKind.PAYMENT_RECHECK);
        return first
                + askAboutDue(AlarmKind.PAYMENT_RECHECK, soonest, Math.min(capacity - first, mostRepeats - repeats));
    }

    private void renewIfDue() {
        // The next renewal counts from before this one, as the lease does, however long its commit takes.
        Instant now = clock.instant();
        if (!now.isBefore(renewAt)) {
            if (!underWay.isEmpty()) {
                changeSkippingLocked(List.copyOf(underWay.keySet()), check::renewLease);
            }
            renewAt = now.plus(RENEW_EVERY);
        }
    }

    /** Returns how many calls it began. */
    private int askAboutDue(AlarmKind kind, Map<AlarmKind, Instant> soonest, int most) {
        if (soonest.getOrDefault(kind, Instant.MAX).isAfter(clock.instant()) || policy.isPaused()) {
            return 0;
        }
        AlarmSource.Scan due =
                storage.alarms().scan(kind, requireNonNull(soonest.get(kind)).minusMillis(1));
        int asked = 0;
        // Scans on past orders that another instance has locked, in case that one is frozen.
        while (asked < most) {
            List<Alarm> page = due.next(clock.instant(), most - asked);
            if (page.isEmpty()) {
                break;
            }
            asked += askAbout(
                    page.stream()
                            .map(alarm -> alarm.key().id())
                            .filter(id -> !underWay.containsKey(id))
                            .toList(),
                    kind);
        }
        return asked;
    }

    private int askAbout(List<String> ids, AlarmKind kind) {
        List<Change<Order>> changes = changeSkippingLocked(ids, policy.unlessPaused(check::begin, Change::none));
        // Just after a pause, an order may have been given the grace in place of a lease.
        listener.committed(
                changes.stream().filter(change -> change.detail() != null).toList());
        List<String> leased = changes.stream()
                .filter(change -> change.alters() && change.detail() == null)
                .map(change -> change.after().id())
                .toList();
        for (PlacedOrder order : storage.badRows().apply(leased, storage.orders()::find)) {
            String id = order.order().id();
            underWay.put(id, kind);
            executor.submit(new Call<>(() -> client.check(order)), 1, result -> {
                try {
                    result.ifPresent(made -> logIfFailed(order, made));
                    storage.badRows().run(List.of(id), only -> answers.apply(order.order(), result));
                } finally {
                    underWay.remove(id);
                }
            });
        }
        return leased.size();
    }

    private void logIfFailed(PlacedOrder placed, CallResult<PaymentVerdict> result) {
        if (result instanceof CallResult.Failed<?> failed
                && placed.order().state() instanceof OrderState.AwaitingCheck check) {
            failures.log(
                    "The payment check failed for the order " + placed.order().id() + " (attempt " + check.attempts()
                            + "): " + failed.error(),
                    failed.cause());
        }
    }

    private List<Change<Order>> changeSkippingLocked(List<String> ids, Decision<Order> decision) {
        return storage.badRows().apply(ids, sound -> storage.orders().changeSkippingLocked(sound, decision));
    }
}

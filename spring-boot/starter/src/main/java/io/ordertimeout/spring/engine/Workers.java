package io.ordertimeout.spring.engine;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.adapter.persistence.instance.InstanceRole;
import io.ordertimeout.adapter.polling.PollingBackend;
import io.ordertimeout.application.delivery.DeliveryDispatcher;
import io.ordertimeout.application.delivery.DeliverySender;
import io.ordertimeout.application.delivery.HandlerGroup;
import io.ordertimeout.application.delivery.OutboxRelay;
import io.ordertimeout.application.delivery.Receiver;
import io.ordertimeout.application.dispatch.ActionableAlarmSource;
import io.ordertimeout.application.dispatch.DueAlarmDispatcher;
import io.ordertimeout.application.endpoint.EndpointExecutor;
import io.ordertimeout.application.loop.Loop;
import io.ordertimeout.application.order.GraceGranter;
import io.ordertimeout.application.paymentcheck.PaymentChecker;
import io.ordertimeout.application.retention.Retention;
import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.alarm.DueAlarmHandler;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.alarm.TimeoutPort;
import io.ordertimeout.domain.change.AlarmScheduler;
import io.ordertimeout.spring.settings.Backend;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An engine's background work, from one start to the next stop. It starts in the order written here, and stops in reverse. */
public final class Workers {
    private static final Logger LOG = LoggerFactory.getLogger(Workers.class);

    private final EngineParts parts;
    private final SqlStores stores;
    private final Backend backendType;
    private final AlarmSource alarms;
    private final DueAlarmDispatcher dueAlarms;
    private final TimeoutPort backend;
    private final OutboxRelay relay;
    private final Optional<PaymentChecker> checker;
    private final Deque<Runnable> stops = new ArrayDeque<>();

    private Workers(EngineParts parts, Map<Receiver, DeliverySender> receivers) {
        this.parts = parts;
        this.stores = parts.stores;
        UseCases useCases = parts.useCases;
        // Only polling reads every alarm from the source, which under a test's clock hides those of others.
        this.backendType = parts.simulated ? Backend.POLLING : parts.settings.effectiveBackend();
        this.alarms = new ActionableAlarmSource(parts.alarms, parts.policy, stores.clock());
        this.backend = backendType.create(
                parts.settings, parts.shop.transactions().route().name(), alarms, stores.clock());
        this.dueAlarms = new DueAlarmDispatcher(
                parts.badOrders.guard(useCases.cancelOrder()::onAlarms),
                parts.badTimers.guard(useCases.manageTimers()::fireDue));
        this.relay = new OutboxRelay(
                receivers.entrySet().stream()
                        .map(receiver -> newDispatcher(receiver.getKey(), receiver.getValue()))
                        .toList(),
                stores.outbox(),
                stores.receivers(),
                parts.shop.transactions()::afterCommit,
                stores.clock());
        this.checker = parts.shop.paymentCheck().map(this::newChecker);
    }

    static Workers start(EngineParts parts, Map<Receiver, DeliverySender> receivers) {
        Workers workers = new Workers(parts, receivers);
        try {
            workers.startAll();
        } catch (RuntimeException e) {
            workers.stop();
            throw e;
        }
        return workers;
    }

    /** The stored alarms, without those that a pause or a payment check holds back. */
    public AlarmSource alarms() {
        return alarms;
    }

    public DueAlarmHandler dueAlarms() {
        return dueAlarms;
    }

    public GraceGranter grace() {
        return parts.grace;
    }

    public Optional<PaymentChecker> checker() {
        return checker;
    }

    public OutboxRelay relay() {
        return relay;
    }

    String backendName() {
        return backendType.label();
    }

    Optional<HealthIssue> backendIssue() {
        return backend.health();
    }

    void stop() {
        while (!stops.isEmpty()) {
            try {
                stops.pop().run();
            } catch (RuntimeException e) {
                LOG.warn("A worker did not stop cleanly", e);
            }
        }
    }

    private void startAll() {
        startInstance();
        run(parts.sequencer::start, parts.sequencer::close);
        // Receivers and the payment check come before anything fires, so that they miss no event and no order.
        run(relay::start, relay::close);
        parts.requirement.register();
        repeat("payment-check-requirement", parts.requirement);
        checker.ifPresent(check -> {
            stops.push(parts.listeners.addChangeListener(check));
            run(check::start, check::close);
        });
        run(dueAlarms::start, dueAlarms::close);
        stops.push(parts.listeners.addChangeListener(new AlarmScheduler(backend)));
        run(() -> backend.start(dueAlarms), backend::close);
        // The polling backend needs no sweep: it reads all that is due anyway.
        if (backendType != Backend.POLLING) {
            TimeoutPort sweep = PollingBackend.sweep(alarms, stores.clock());
            run(() -> sweep.start(dueAlarms), sweep::close);
        }
        // By a test's clock, a real shop's pause would be over, and its orders old enough to delete.
        if (!parts.simulated) {
            repeat("grace", parts.grace);
            repeat("old-cursors", () -> stores.receivers().takeOverSomeCursors() ? Duration.ZERO : Duration.ofHours(1));
            if (parts.settings.retention() != null) {
                repeat(
                        "retention",
                        new Retention(stores.purger(), parts.settings.retention(), dueAlarms, stores.clock()));
            }
        }
        run(() -> parts.health.start(parts.unheardRefunds.log()::flushIfDue), parts.health::close);
    }

    /** Starts the heartbeat, by which other instances see this one. */
    private void startInstance() {
        // A test's main class must not lock the real application out of its database.
        Optional<String> unnamed = parts.shop
                .unnamedApplication()
                .filter(name ->
                        !parts.simulated && relay.receivers().stream().anyMatch(HandlerGroup.class::isInstance));

        // Before, so that a refused application leaves no row; and after, for two that start at once.
        unnamed.ifPresent(this::refuseSecondUnnamed);
        run(
                () -> stores.start(
                        new InstanceRole(parts.requirement.ownCheck().orElse(null), unnamed.orElse(null)),
                        parts.health::logChanges),
                stores::stop);
        unnamed.ifPresent(this::refuseSecondUnnamed);
    }

    /** Their groups would have the same names, so each would take events of the other, even of one that is stopped. */
    private void refuseSecondUnnamed(String mainClass) {
        Set<String> others = stores.otherUnnamedApplications(mainClass);
        if (!others.isEmpty()) {
            throw new IllegalStateException(
                    "Another application with handlers and without a name uses this database, %s, and each would take some of the other's events. Set spring.application.name in this one, %s. If it is the same application with a renamed main class, set order-timeout.handlers.name=application instead"
                            .formatted(String.join(", ", others), mainClass));
        }
    }

    private DeliveryDispatcher newDispatcher(Receiver receiver, DeliverySender sender) {
        boolean withinBudget =
                receiver instanceof HandlerGroup && parts.settings.handlers().maxConcurrency() == null;
        return new DeliveryDispatcher(
                receiver,
                sender,
                withinBudget ? stores.connectionBudget().forSlowWork(receiver.name()) : EndpointExecutor.NO_PERMITS,
                stores.outbox(),
                parts.listeners,
                stores.clock());
    }

    private PaymentChecker newChecker(PaymentChecker.Settings check) {
        return new PaymentChecker(
                check,
                parts.shop.openPaymentCheck(check.target()),
                new PaymentChecker.Storage(stores.orders(), parts.alarms, parts.badOrders),
                parts.policy,
                parts.listeners,
                parts.listeners,
                stores.clock());
    }

    private void repeat(String name, Loop.Pass pass) {
        Loop loop = new Loop(name, pass);
        run(loop::start, loop::close);
    }

    /** The stop is noted first, so that work which fails halfway through its start is stopped too. */
    private void run(Runnable start, Runnable stop) {
        stops.push(stop);
        start.run();
    }
}

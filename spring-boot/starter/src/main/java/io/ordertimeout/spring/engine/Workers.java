package io.ordertimeout.spring.engine;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.adapter.persistence.instance.InstanceRole;
import io.ordertimeout.adapter.polling.PollingBackend;
import io.ordertimeout.application.delivery.DeliveryDispatcher;
import io.ordertimeout.application.delivery.DeliverySender;
import io.ordertimeout.application.delivery.HandlerGroup;
import io.ordertimeout.application.delivery.Receiver;
import io.ordertimeout.application.dispatch.ActionableAlarmSource;
import io.ordertimeout.application.dispatch.DueAlarmDispatcher;
import io.ordertimeout.application.feed.FeedSequencer;
import io.ordertimeout.application.loop.DaemonThreads;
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
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** An engine's background work, from one start to the next stop. It starts in the order written here, and stops in reverse. */
public final class Workers {
    private final OrderTimeoutEngine engine;
    private final SqlStores stores;
    private final Backend backendType;
    private final AlarmSource alarms;
    private final DueAlarmDispatcher dueAlarms;
    private final TimeoutPort backend;
    private final List<DeliveryDispatcher> dispatchers;
    private final Optional<PaymentChecker> checker;
    private final Deque<Runnable> stops = new ArrayDeque<>();

    private Workers(OrderTimeoutEngine engine, Map<Receiver, DeliverySender> receivers) {
        this.engine = engine;
        this.stores = engine.stores();
        UseCases useCases = engine.useCases();
        // Only polling reads every alarm from the source, which under a test's clock hides those of others.
        this.backendType = engine.simulated ? Backend.POLLING : engine.settings.effectiveBackend();
        this.alarms = new ActionableAlarmSource(engine.alarms, engine.policy, stores.clock());
        this.backend = backendType.create(engine.settings, alarms, stores.clock());
        this.dueAlarms = new DueAlarmDispatcher(
                engine.badOrders.guard(useCases.cancelOrder()::onAlarms),
                engine.badTimers.guard(useCases.manageTimers()::fireDue));
        this.dispatchers = receivers.entrySet().stream()
                .map(receiver -> newDispatcher(receiver.getKey(), receiver.getValue()))
                .toList();
        this.checker = engine.shop.paymentCheck().map(this::newChecker);
    }

    static Workers start(OrderTimeoutEngine engine, Map<Receiver, DeliverySender> receivers) {
        Workers workers = new Workers(engine, receivers);
        try {
            workers.startAll();
        } catch (RuntimeException e) {
            workers.stop();
            throw e;
        }
        return workers;
    }

    /** Those that firing would change. */
    public AlarmSource alarms() {
        return alarms;
    }

    public DueAlarmHandler dueAlarms() {
        return dueAlarms;
    }

    public GraceGranter grace() {
        return engine.grace;
    }

    public Optional<PaymentChecker> checker() {
        return checker;
    }

    public List<DeliveryDispatcher> dispatchers() {
        return dispatchers;
    }

    public FeedSequencer sequencer() {
        return engine.sequencer;
    }

    String backendName() {
        return backendType.label();
    }

    Optional<HealthIssue> backendIssue() {
        return backend.health();
    }

    void replayed(String receiver) {
        dispatchers.stream()
                .filter(dispatcher -> dispatcher.receiver().name().equals(receiver))
                .forEach(DeliveryDispatcher::replayed);
    }

    void stop() {
        while (!stops.isEmpty()) {
            stops.pop().run();
        }
    }

    private void startAll() {
        register();
        run(engine.sequencer::start, engine.sequencer::close);
        // Receivers and the payment check come before anything fires, so that they miss no event and no order.
        run(this::startDispatchers, this::stopDispatchers);
        engine.requirement.register();
        repeat("payment-check-requirement", engine.requirement);
        checker.ifPresent(check -> {
            stops.push(engine.listeners.addChangeListener(check));
            run(check::start, check::close);
        });
        run(dueAlarms::start, dueAlarms::close);
        stops.push(engine.listeners.addChangeListener(new AlarmScheduler(backend)));
        run(() -> backend.start(dueAlarms), backend::close);
        // The polling backend needs no sweep: it reads all that is due anyway.
        if (backendType != Backend.POLLING) {
            TimeoutPort sweep = PollingBackend.sweep(alarms, stores.clock());
            run(() -> sweep.start(dueAlarms), sweep::close);
        }
        repeat("grace", engine.grace);
        // By a test's clock, a real shop's orders would be old enough to delete.
        if (engine.settings.retention() != null && !engine.simulated) {
            repeat("retention", new Retention(stores.purger(), engine.settings.retention(), dueAlarms, stores.clock()));
        }
        engine.health().start(engine.unheardRefunds.log()::flushIfDue);
    }

    /** Two applications without a name would share their groups' names, and each take some of the other's events. */
    private void register() {
        Optional<String> unnamed = engine.shop
                .unnamedApplication()
                .filter(name -> dispatchers.stream().anyMatch(each -> each.receiver() instanceof HandlerGroup));
        stops.push(engine.health()::close);
        run(
                () -> stores.start(
                        new InstanceRole(engine.requirement.ownCheck().orElse(null), unnamed.orElse(null)),
                        engine.health()::logChanges),
                stores::stop);
        if (unnamed.isPresent() && stores.runningInstances().hasOtherUnnamed(unnamed.get())) {
            throw new IllegalStateException(
                    "Another application with handlers and without a name runs on this database, and each would take some of the other's events. Set spring.application.name in this one, "
                            + unnamed.get());
        }
    }

    private DeliveryDispatcher newDispatcher(Receiver receiver, DeliverySender sender) {
        boolean withinBudget =
                receiver instanceof HandlerGroup && engine.settings.handlers().maxConcurrency() == null;
        return new DeliveryDispatcher(
                receiver,
                withinBudget ? new BudgetedSender(receiver.name(), sender, stores.connectionBudget()) : sender,
                stores.deliveryQueue(),
                engine.sequencer,
                engine.listeners,
                stores.clock());
    }

    private PaymentChecker newChecker(PaymentChecker.Settings check) {
        return new PaymentChecker(
                check,
                engine.shop.openPaymentCheck(check.target()),
                new PaymentChecker.Storage(stores.orders(), engine.alarms, engine.badOrders),
                engine.policy,
                engine.listeners,
                engine.listeners,
                stores.clock());
    }

    private void startDispatchers() {
        for (DeliveryDispatcher dispatcher : dispatchers) {
            stores.receivers()
                    .subscribe(
                            dispatcher.receiver().name(), dispatcher.receiver().filter());
            dispatcher.start();
        }
    }

    /** All at once, since each waits some seconds for its calls. */
    private void stopDispatchers() {
        DaemonThreads threads = new DaemonThreads("stop");
        CompletableFuture.allOf(dispatchers.stream()
                        .map(dispatcher -> CompletableFuture.runAsync(
                                dispatcher::close,
                                task -> threads.newThread(task).start()))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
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

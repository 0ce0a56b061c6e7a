package io.ordertimeout.spring.engine;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.adapter.persistence.database.DatabaseAccess;
import io.ordertimeout.application.delivery.DeliveryDispatcher;
import io.ordertimeout.application.delivery.DeliverySender;
import io.ordertimeout.application.delivery.ManageDeliveries;
import io.ordertimeout.application.delivery.ReadDeliveries;
import io.ordertimeout.application.delivery.Receiver;
import io.ordertimeout.application.delivery.Webhook;
import io.ordertimeout.application.dispatch.BadRowIsolator;
import io.ordertimeout.application.endpoint.Endpoint;
import io.ordertimeout.application.feed.FeedSequencer;
import io.ordertimeout.application.feed.ReadFeed;
import io.ordertimeout.application.loop.DaemonThreads;
import io.ordertimeout.application.order.GraceGranter;
import io.ordertimeout.application.order.ManageOrders;
import io.ordertimeout.application.order.PauseTimeouts;
import io.ordertimeout.application.order.PlaceOrders;
import io.ordertimeout.application.order.PreviewResume;
import io.ordertimeout.application.paymentcheck.PaymentCheckRequirement;
import io.ordertimeout.application.search.Search;
import io.ordertimeout.application.status.Cures;
import io.ordertimeout.application.status.FailingCalls;
import io.ordertimeout.application.status.HealthCheck;
import io.ordertimeout.application.status.HealthMonitor;
import io.ordertimeout.application.status.ReadStatus;
import io.ordertimeout.application.status.UnheardEvents;
import io.ordertimeout.application.status.UnheardRefunds;
import io.ordertimeout.application.timer.ManageTimers;
import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.order.CancelOrder;
import io.ordertimeout.domain.order.DeadlinePolicy;
import io.ordertimeout.spring.settings.OrderTimeoutProperties;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;

/**
 * All of order-timeout for one database. Making it opens the database and plugs the stores into the {@link UseCases}, which take calls
 * from then on. {@link #start} runs the {@link Workers}, and can be called again after {@link #stop}.
 */
public final class OrderTimeoutEngine implements SmartLifecycle, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(OrderTimeoutEngine.class);

    /** After the executors and clients that handlers use, and before the web server, whose phase is 2,048 below the default or higher. */
    private static final int PHASE = DEFAULT_PHASE - 4096;

    // What the use cases and the workers share.
    final OrderTimeoutProperties settings;
    final ShopBeans shop;
    final Listeners listeners;
    final DeadlinePolicy policy;
    final BadRowIsolator badOrders;
    final BadRowIsolator badTimers;
    final PaymentCheckRequirement requirement;
    final UnheardRefunds unheardRefunds;
    final AlarmSource alarms;
    final FeedSequencer sequencer;
    final GraceGranter grace;
    final boolean simulated;

    private final SqlStores stores;

    private final Cures cures;
    private final UseCases useCases;
    private final HealthMonitor health;
    private volatile boolean running;
    private volatile @Nullable Workers workers;

    public OrderTimeoutEngine(
            DatabaseAccess database, OrderTimeoutProperties settings, ShopBeans shop, Optional<SimulatedTime> time) {
        this.settings = settings;
        this.shop = shop;
        this.cures = shop.cures();
        this.simulated = time.isPresent();
        this.stores = SqlStores.open(database, settings.schema(), time.map(SimulatedTime::clock));
        Clock clock = stores.clock();
        this.alarms = time.map(test -> test.ownAlarms().apply(stores.alarms())).orElse(stores.alarms());
        this.listeners = new Listeners(shop);
        this.sequencer = new FeedSequencer(stores.events());
        this.policy = new DeadlinePolicy(
                stores.pauses(),
                stores.paymentChecks(),
                shop.paymentCheck().isPresent(),
                settings.defaultTimeout(),
                clock);
        this.requirement =
                new PaymentCheckRequirement(stores.paymentChecks(), paymentCheckSetting(), shop.name(), clock);
        this.badOrders = new BadRowIsolator("order", stores.orders(), clock);
        this.badTimers = new BadRowIsolator("timer", stores.timers(), clock);
        this.grace = new GraceGranter(stores.orders(), alarms, stores.pauses(), policy, badOrders, listeners);
        UnheardEvents unheard = new UnheardEvents(stores.receivers(), stores.eventTopics(), settings.ignoredEvents());
        this.unheardRefunds = new UnheardRefunds(
                () -> receivers().stream().anyMatch(own -> own.filter().wants(EventType.ORDER_REFUND_REQUIRED))
                        || unheard.isHeard(EventType.ORDER_REFUND_REQUIRED),
                clock);
        FailingCalls failingCalls = new FailingCalls(
                settings.toWebhooks().stream().map(Webhook::endpoint).collect(Collectors.toSet()),
                stores.deliveryStore(),
                alarms,
                clock);
        listeners.addChangeListener(sequencer);
        listeners.addChangeListener(unheardRefunds);
        listeners.addCallListener(failingCalls);
        this.useCases =
                newUseCases(List.of(stores.healthCheck(), badOrders, badTimers, unheard, failingCalls, requirement));
        this.health = new HealthMonitor(useCases.readStatus(), clock);
    }

    public UseCases useCases() {
        return useCases;
    }

    /** The time that deadlines go by. */
    public Clock clock() {
        return stores.clock();
    }

    public HealthMonitor health() {
        return health;
    }

    /** The health reasons that do not depend on the backend. */
    public Set<String> healthCodes() {
        return cures.codes();
    }

    /** Those that this instance delivers to now. */
    public List<Receiver> receivers() {
        return workers().stream()
                .flatMap(started -> started.dispatchers().stream())
                .map(DeliveryDispatcher::receiver)
                .toList();
    }

    public SqlStores stores() {
        return stores;
    }

    /** Empty while it is stopped, and always with {@code worker.enabled=false}. */
    public Optional<Workers> workers() {
        return Optional.ofNullable(workers);
    }

    /** Call it when all singletons exist, since it looks for handlers. Throws for one that cannot run, and then leaves nothing running. */
    @Override
    public synchronized void start() {
        if (running) {
            return;
        }
        Map<Receiver, DeliverySender> receivers = shop.openReceivers(stores.deliveryQueue());
        if (settings.worker().enabled()) {
            workers = Workers.start(this, receivers);
        } else {
            receivers.values().forEach(DeliverySender::close);
        }
        running = true;
        LOG.info("{}", StartLine.of(this));
    }

    /** Waits for the calls to the shop that are under way. Calls from the shop go on working. */
    @Override
    public synchronized void stop() {
        running = false;
        workers().ifPresent(Workers::stop);
        workers = null;
    }

    /** On a thread of its own, so that {@code spring.lifecycle.timeout-per-shutdown-phase} ends the wait for a database that does not answer. */
    @Override
    public void stop(Runnable callback) {
        new DaemonThreads("stop")
                .newThread(() -> {
                    try {
                        stop();
                    } finally {
                        callback.run();
                    }
                })
                .start();
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @Override
    public boolean isAutoStartup() {
        return !simulated;
    }

    @Override
    public int getPhase() {
        return PHASE;
    }

    @Override
    public void close() {
        if (running) {
            stop();
        }
        unheardRefunds.log().flush();
        stores.close();
    }

    private PaymentCheckRequirement.Setting paymentCheckSetting() {
        return shop.paymentCheck()
                .map(check -> check.target() instanceof Endpoint
                        ? PaymentCheckRequirement.Setting.URL
                        : PaymentCheckRequirement.Setting.BEAN)
                .orElse(
                        settings.isPaymentCheckOff()
                                ? PaymentCheckRequirement.Setting.SWITCHED_OFF
                                : PaymentCheckRequirement.Setting.NONE);
    }

    private UseCases newUseCases(List<HealthCheck> checks) {
        Clock clock = stores.clock();
        return new UseCases(
                new PlaceOrders(
                        stores.orders(), settings.defaultTimeout(), new JacksonJsonComparator(), listeners, clock),
                new ManageOrders(stores.orders(), listeners),
                new CancelOrder(stores.orders(), policy, listeners),
                new ManageTimers(stores.timers(), listeners, clock),
                new PauseTimeouts(stores.pauses(), grace, clock),
                new PreviewResume(
                        stores.pauses(),
                        stores.orderSearch(),
                        stores.backlogCounts(),
                        settings.defaultTimeout(),
                        clock),
                new Search(stores.orderSearch(), stores.timerSearch()),
                new ReadFeed(stores.events(), sequencer, stores.receivers(), clock),
                new ReadDeliveries(stores.deliveryStore(), stores.receivers(), stores.events(), sequencer),
                new ManageDeliveries(
                        stores.deliveryStore(),
                        stores.receivers(),
                        receiver -> workers().ifPresent(started -> started.replayed(receiver))),
                new ReadStatus(
                        new ReadStatus.Setup(settings.effectiveBackend().label(), stores.product(), cures),
                        new ReadStatus.Sources(
                                () -> workers().flatMap(Workers::backendIssue),
                                stores.health(),
                                stores.backlogCounts(),
                                stores.pauses(),
                                stores.receivers(),
                                stores.deliveryStore(),
                                sequencer),
                        checks,
                        clock));
    }
}

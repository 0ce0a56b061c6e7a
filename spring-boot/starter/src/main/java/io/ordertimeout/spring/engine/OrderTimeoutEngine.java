package io.ordertimeout.spring.engine;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.adapter.persistence.database.DatabaseAccess;
import io.ordertimeout.adapter.persistence.schema.SchemaMigrator;
import io.ordertimeout.application.delivery.DeliverySender;
import io.ordertimeout.application.delivery.Receiver;
import io.ordertimeout.application.endpoint.CallListener;
import io.ordertimeout.application.order.PauseControl;
import io.ordertimeout.application.status.HealthMonitor;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.change.ChangeListener;
import io.ordertimeout.spring.OrderTimeoutOperations;
import io.ordertimeout.spring.OrderTimeouts;
import io.ordertimeout.spring.Timers;
import io.ordertimeout.spring.calls.DatabaseCalls;
import io.ordertimeout.spring.calls.EngineOperations;
import io.ordertimeout.spring.calls.TransactionalOrderTimeouts;
import io.ordertimeout.spring.calls.TransactionalTimers;
import io.ordertimeout.spring.handlers.Handlers;
import io.ordertimeout.spring.support.InlineHandlers;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * All of order-timeout for one database. Making it opens the database and plugs the stores into the {@link UseCases}, which take calls
 * from then on. {@link #start} runs the {@link Workers}, and can be called again after {@link #stop}.
 */
public final class OrderTimeoutEngine implements Engines, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(OrderTimeoutEngine.class);

    private final EngineParts parts;
    private final DatabaseCalls calls;
    private final List<Runnable> onStart = new CopyOnWriteArrayList<>();
    private SchemaMigrator.Outcome tables;
    /** None before the first start, when the handlers' beans may not exist yet. */
    private volatile InlineHandlers inline = InlineHandlers.NONE;

    private volatile boolean running;
    private volatile @Nullable Workers workers;

    public OrderTimeoutEngine(DatabaseAccess database, ShopBeans shop, Optional<SimulatedTime> time) {
        this.parts = new EngineParts(database, shop, time, this::workers);
        this.tables = parts.stores.schema();
        UseCases all = parts.useCases;
        this.calls = new DatabaseCalls(
                all.placeOrders(),
                all.manageOrders(),
                all.cancelOrder(),
                all.manageTimers(),
                all.pauseTimeouts(),
                call -> inline.make(call),
                shop.transactions(),
                shop.contexts(),
                clock());
    }

    public DatabaseCalls calls() {
        return calls;
    }

    /** Its name in {@code OrderDatabases}. Empty without that bean. */
    public Optional<String> database() {
        return parts.shop.transactions().route().name();
    }

    @Override
    public OrderTimeouts orders() {
        return new TransactionalOrderTimeouts(id -> calls, calls::pause, calls::resume);
    }

    @Override
    public Timers timers() {
        return new TransactionalTimers(id -> calls);
    }

    @Override
    public OrderTimeoutOperations operations() {
        return new EngineOperations(
                useCases().readStatus(), useCases().readDeliveries(), useCases().manageDeliveries());
    }

    @Override
    public PauseControl pauses() {
        return useCases().pauseTimeouts();
    }

    @Override
    public List<OrderTimeoutEngine> all() {
        return List.of(this);
    }

    @Override
    public Map<String, List<HealthIssue>> issues() {
        // In an outage the others are out of date.
        return Map.of(
                database().orElse(""),
                useCases().readStatus().outage().map(List::of).orElseGet(health()::issues));
    }

    @Override
    public void addListener(Listener listener) {
        listener.opened(this);
    }

    /** The action runs after each start, when the receivers are known, and now if it has started. */
    public void whenStarted(Runnable action) {
        onStart.add(action);
        if (running) {
            action.run();
        }
    }

    public UseCases useCases() {
        return parts.useCases;
    }

    /** The time that deadlines go by. */
    public Clock clock() {
        return parts.stores.clock();
    }

    public HealthMonitor health() {
        return parts.health;
    }

    /** Those that this instance delivers to now. */
    public List<Receiver> receivers() {
        return parts.receivers();
    }

    /** The listener hears of each commit from now on. Returns what removes it again. */
    public Runnable addChangeListener(ChangeListener listener) {
        return parts.listeners.addChangeListener(listener);
    }

    public void addCallListener(CallListener listener) {
        parts.listeners.addCallListener(listener);
    }

    public SqlStores stores() {
        return parts.stores;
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
        Handlers.Groups groups = parts.shop.openHandlers(parts.stores);
        inline = groups.inline();
        Map<Receiver, DeliverySender> receivers = new LinkedHashMap<>(groups.senders());
        receivers.putAll(parts.shop.openWebhooks());
        if (parts.settings.worker().enabled()) {
            workers = Workers.start(parts, receivers);
        } else {
            receivers.values().forEach(DeliverySender::close);
        }
        running = true;
        LOG.info("{}", StartLine.of(parts, workers(), tables));
        tables = SchemaMigrator.Outcome.UNCHANGED;
        onStart.forEach(Runnable::run);
    }

    /** Waits for the calls to the shop that are under way. Calls from the shop go on working. */
    @Override
    public synchronized void stop() {
        running = false;
        workers().ifPresent(Workers::stop);
        workers = null;
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @Override
    public boolean isAutoStartup() {
        return !parts.simulated;
    }

    /** Does not wait for a stop that Spring has given up on. */
    @Override
    public void close() {
        if (running) {
            stop();
        }
        parts.unheardRefunds.log().flush();
        parts.stores.disconnect();
    }
}

package io.ordertimeout.spring.engine;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.adapter.persistence.database.DatabaseAccess;
import io.ordertimeout.adapter.persistence.schema.SchemaMigrator;
import io.ordertimeout.application.delivery.DeliverySender;
import io.ordertimeout.application.delivery.Receiver;
import io.ordertimeout.application.loop.SharedThreads;
import io.ordertimeout.application.status.HealthMonitor;
import io.ordertimeout.domain.change.ChangeListener;
import io.ordertimeout.spring.settings.OrderTimeoutProperties;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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

    private final EngineParts parts;
    private SchemaMigrator.Outcome tables;
    private volatile boolean running;
    private volatile @Nullable Workers workers;

    public OrderTimeoutEngine(
            DatabaseAccess database, OrderTimeoutProperties settings, ShopBeans shop, Optional<SimulatedTime> time) {
        this.parts = new EngineParts(database, settings, shop, time, this::workers);
        this.tables = parts.stores.schema();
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

    /** The health reasons that do not depend on the backend. */
    public Set<String> healthCodes() {
        return parts.cures.codes();
    }

    /** Those that this instance delivers to now. */
    public List<Receiver> receivers() {
        return parts.receivers();
    }

    /** The listener hears of each commit from now on. Returns what removes it again. */
    public Runnable addChangeListener(ChangeListener listener) {
        return parts.listeners.addChangeListener(listener);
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
        Map<Receiver, DeliverySender> receivers = parts.shop.openReceivers(parts.stores);
        if (parts.settings.worker().enabled()) {
            workers = Workers.start(parts, receivers);
        } else {
            receivers.values().forEach(DeliverySender::close);
        }
        running = true;
        LOG.info("{}", StartLine.of(parts, workers(), tables));
        tables = SchemaMigrator.Outcome.UNCHANGED;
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
        new SharedThreads("stop").execute(() -> {
            try {
                stop();
            } finally {
                callback.run();
            }
        });
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @Override
    public boolean isAutoStartup() {
        return !parts.simulated;
    }

    @Override
    public int getPhase() {
        return PHASE;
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

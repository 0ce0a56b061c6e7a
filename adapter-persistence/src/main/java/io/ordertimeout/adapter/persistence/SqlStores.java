package io.ordertimeout.adapter.persistence;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.database.DatabaseClock;
import io.ordertimeout.adapter.persistence.database.DatabaseSettings;
import io.ordertimeout.adapter.persistence.delivery.SqlDeliveryLog;
import io.ordertimeout.adapter.persistence.delivery.SqlDeliveryQueue;
import io.ordertimeout.adapter.persistence.delivery.SqlHandlerDeliveries;
import io.ordertimeout.adapter.persistence.delivery.SqlReceiverRegistry;
import io.ordertimeout.adapter.persistence.event.EventWriter;
import io.ordertimeout.adapter.persistence.event.SqlEventSearch;
import io.ordertimeout.adapter.persistence.event.SqlEventStore;
import io.ordertimeout.adapter.persistence.event.SqlEventTopics;
import io.ordertimeout.adapter.persistence.event.UnreadableEvents;
import io.ordertimeout.adapter.persistence.instance.Heartbeat;
import io.ordertimeout.adapter.persistence.instance.InstanceLoops;
import io.ordertimeout.adapter.persistence.instance.InstanceWatch;
import io.ordertimeout.adapter.persistence.instance.SqlFeedReaders;
import io.ordertimeout.adapter.persistence.order.SqlOrderStore;
import io.ordertimeout.adapter.persistence.order.SqlPauseStore;
import io.ordertimeout.adapter.persistence.order.SqlPaymentCheckStore;
import io.ordertimeout.adapter.persistence.retention.SqlPurger;
import io.ordertimeout.adapter.persistence.schema.SchemaMigrator;
import io.ordertimeout.adapter.persistence.search.SqlOrderSearch;
import io.ordertimeout.adapter.persistence.search.SqlTimerSearch;
import io.ordertimeout.adapter.persistence.state.SqlAlarmSource;
import io.ordertimeout.adapter.persistence.state.SqlBacklogCounts;
import io.ordertimeout.adapter.persistence.state.StateIndex;
import io.ordertimeout.adapter.persistence.timer.SqlTimerStore;
import io.ordertimeout.application.delivery.DeliveryLog;
import io.ordertimeout.application.delivery.DeliveryQueue;
import io.ordertimeout.application.delivery.HandlerDeliveries;
import io.ordertimeout.application.delivery.ReceiverRegistry;
import io.ordertimeout.application.feed.EventStore;
import io.ordertimeout.application.feed.FeedReaders;
import io.ordertimeout.application.retention.Purger;
import io.ordertimeout.application.search.EventSearch;
import io.ordertimeout.application.search.OrderSearch;
import io.ordertimeout.application.search.TimerSearch;
import io.ordertimeout.application.status.BacklogCounts;
import io.ordertimeout.application.status.EventTopics;
import io.ordertimeout.application.status.HealthCheck;
import io.ordertimeout.application.status.StoreHealth;
import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.order.OrderStore;
import io.ordertimeout.domain.order.PauseStore;
import io.ordertimeout.domain.order.PaymentCheckStore;
import io.ordertimeout.domain.timer.TimerStore;
import java.time.Clock;
import java.util.Optional;
import java.util.stream.Stream;

/** An open database whose tables are ready, as the ports that it offers. */
public final class SqlStores implements AutoCloseable {

    private final Database database;
    private final Optional<DatabaseClock> databaseClock;
    private final Clock clock;
    private final HandlerDeliveries handlerDeliveries;
    private final InstanceLoops loops;
    private final OrderStore orders;
    private final TimerStore timers;
    private final OrderSearch orderSearch;
    private final TimerSearch timerSearch;
    private final AlarmSource alarms;
    private final PauseStore pauses;
    private final PaymentCheckStore paymentChecks;
    private final UnreadableEvents unreadableEvents;
    private final EventStore events;
    private final DeliveryQueue deliveryQueue;
    private final DeliveryLog deliveryLog;
    private final SqlReceiverRegistry receivers;
    private final FeedReaders feedReaders;
    private final EventTopics eventTopics;
    private final BacklogCounts backlogCounts;
    private final Purger purger;
    private boolean closed;

    private SqlStores(Database database, Optional<Clock> ownClock) {
        this.database = database;
        this.databaseClock = ownClock.isPresent()
                ? Optional.empty()
                : Optional.of(DatabaseClock.following(database, () -> InstanceWatch.lastHeartbeat(database)));
        this.clock = ownClock.orElseGet(databaseClock::orElseThrow);
        StateIndex index = new StateIndex(database);
        EventWriter eventWriter = new EventWriter(database);
        this.orders = new SqlOrderStore(database, eventWriter, clock);
        this.timers = new SqlTimerStore(database, eventWriter, clock);
        this.orderSearch = new SqlOrderSearch(database, index);
        this.timerSearch = new SqlTimerSearch(database);
        this.alarms = new SqlAlarmSource(index);
        this.pauses = new SqlPauseStore(database, clock);
        this.paymentChecks = new SqlPaymentCheckStore(database, clock);
        this.unreadableEvents = new UnreadableEvents(database);
        this.events = new SqlEventStore(database, unreadableEvents);
        Heartbeat heartbeat = new Heartbeat(database, clock);
        this.receivers = new SqlReceiverRegistry(database, heartbeat);
        this.deliveryQueue =
                new SqlDeliveryQueue(database.forBackgroundJob(), events, unreadableEvents, receivers, clock);
        this.handlerDeliveries = new SqlHandlerDeliveries(database, receivers, clock);
        this.feedReaders = new SqlFeedReaders(database, heartbeat.instanceId(), clock);
        this.eventTopics = new SqlEventTopics(database);
        this.deliveryLog = new SqlDeliveryLog(database, clock);
        this.backlogCounts = new SqlBacklogCounts(index, clock);
        this.purger = new SqlPurger(database, index, clock);
        this.loops = new InstanceLoops(database, heartbeat);
        loops.start();
    }

    /** Connects, and makes, upgrades or checks the tables. Throws {@code CannotOpenDatabaseException} if it cannot. */
    public static SqlStores open(DatabaseSettings settings) {
        return open(settings, Optional.empty());
    }

    /** The same, where a test's clock may take the place of the database's. */
    public static SqlStores open(DatabaseSettings settings, Optional<Clock> ownClock) {
        Database database = Database.open(settings);
        try {
            SchemaMigrator.prepare(database);
            return new SqlStores(database, ownClock);
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
    }

    /** Such as {@code MariaDB 10.11.6}. */
    public String product() {
        return database.product();
    }

    /** The database's time, which is the only time that the service goes by. */
    public Clock clock() {
        return clock;
    }

    /** Reports a jump of the database's clock, and events that cannot be read. */
    public HealthCheck healthCheck() {
        return () -> Stream.concat(
                        databaseClock.stream().flatMap(followed -> followed.issues().stream()),
                        unreadableEvents.issues().stream())
                .toList();
    }

    public StoreHealth health() {
        return database.outages();
    }

    public OrderStore orders() {
        return orders;
    }

    public TimerStore timers() {
        return timers;
    }

    public OrderSearch orderSearch() {
        return orderSearch;
    }

    public TimerSearch timerSearch() {
        return timerSearch;
    }

    public EventSearch eventSearch() {
        return new SqlEventSearch(database);
    }

    public AlarmSource alarms() {
        return alarms;
    }

    public PauseStore pauses() {
        return pauses;
    }

    public PaymentCheckStore paymentChecks() {
        return paymentChecks;
    }

    public EventStore events() {
        return events;
    }

    public FeedReaders feedReaders() {
        return feedReaders;
    }

    public EventTopics eventTopics() {
        return eventTopics;
    }

    public ReceiverRegistry receivers() {
        return receivers;
    }

    public DeliveryQueue deliveryQueue() {
        return deliveryQueue;
    }

    public HandlerDeliveries handlerDeliveries() {
        return handlerDeliveries;
    }

    /** Runs the action once this thread's writes are committed. */
    public void afterCommit(Runnable action) {
        database.caller().afterCommit(action);
    }

    public DeliveryLog deliveryLog() {
        return deliveryLog;
    }

    public BacklogCounts backlogCounts() {
        return backlogCounts;
    }

    public Purger purger() {
        return purger;
    }

    /** A second call does nothing. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            loops.close();
            databaseClock.ifPresent(DatabaseClock::close);
            database.close();
        }
    }
}

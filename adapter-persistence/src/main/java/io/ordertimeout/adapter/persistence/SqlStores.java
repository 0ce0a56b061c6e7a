package io.ordertimeout.adapter.persistence;

import io.ordertimeout.adapter.persistence.database.ConnectionBudget;
import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.database.DatabaseAccess;
import io.ordertimeout.adapter.persistence.database.DatabaseClock;
import io.ordertimeout.adapter.persistence.database.SchemaMode;
import io.ordertimeout.adapter.persistence.delivery.SqlDeliveryLog;
import io.ordertimeout.adapter.persistence.delivery.SqlDeliveryQueue;
import io.ordertimeout.adapter.persistence.delivery.SqlReceiverRegistry;
import io.ordertimeout.adapter.persistence.event.EventWriter;
import io.ordertimeout.adapter.persistence.event.SqlEventSearch;
import io.ordertimeout.adapter.persistence.event.SqlEventStore;
import io.ordertimeout.adapter.persistence.event.SqlEventTopics;
import io.ordertimeout.adapter.persistence.event.UnreadableEvents;
import io.ordertimeout.adapter.persistence.instance.Heartbeat;
import io.ordertimeout.adapter.persistence.instance.InstanceRole;
import io.ordertimeout.adapter.persistence.instance.PrivilegeCheck;
import io.ordertimeout.adapter.persistence.instance.RunningInstances;
import io.ordertimeout.adapter.persistence.instance.SqlPaymentCheckStore;
import io.ordertimeout.adapter.persistence.instance.StalledSessionCleaner;
import io.ordertimeout.adapter.persistence.order.SqlOrderStore;
import io.ordertimeout.adapter.persistence.order.SqlPauseStore;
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
import io.ordertimeout.application.feed.EventStore;
import io.ordertimeout.application.feed.ReceiverRegistry;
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

/** An open database whose tables are ready, as the ports that it offers. Nothing runs in the background until {@link #start}. */
public final class SqlStores implements AutoCloseable {
    private final Database database;
    private final SchemaMigrator.Outcome schema;
    private final DatabaseClock databaseClock;
    private final Clock clock;
    private final Heartbeat heartbeat;
    private final StalledSessionCleaner stalledSessions;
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
    private final EventTopics eventTopics;
    private final BacklogCounts backlogCounts;
    private final Purger purger;

    private SqlStores(Database database, SchemaMode mode, Optional<Clock> testClock) {
        this.database = database;
        this.schema = SchemaMigrator.prepare(database, mode);
        new PrivilegeCheck(database).require();
        this.databaseClock = DatabaseClock.following(database, () -> RunningInstances.lastHeartbeat(database));
        this.clock = testClock.orElse(databaseClock);
        this.heartbeat = new Heartbeat(database, databaseClock);
        this.stalledSessions = new StalledSessionCleaner(database);
        StateIndex index = new StateIndex(database);
        EventWriter eventWriter = new EventWriter(database);
        this.orders = new SqlOrderStore(database, eventWriter, clock);
        this.timers = new SqlTimerStore(database, eventWriter, clock);
        this.orderSearch = new SqlOrderSearch(database, index);
        this.timerSearch = new SqlTimerSearch(database);
        this.alarms = new SqlAlarmSource(index);
        this.pauses = new SqlPauseStore(database, clock);
        this.paymentChecks = new SqlPaymentCheckStore(database, heartbeat);
        this.unreadableEvents = new UnreadableEvents(database);
        this.events = new SqlEventStore(database, unreadableEvents);
        this.receivers = new SqlReceiverRegistry(database, heartbeat);
        this.deliveryQueue =
                new SqlDeliveryQueue(database, events, unreadableEvents, receivers, clock, testClock.isEmpty());
        this.eventTopics = new SqlEventTopics(database);
        this.deliveryLog = new SqlDeliveryLog(database, clock);
        this.backlogCounts = new SqlBacklogCounts(index, clock);
        this.purger = new SqlPurger(database, index, clock);
    }

    /** Connects, and makes or upgrades the tables. Throws {@code CannotOpenDatabaseException} if it cannot. */
    public static SqlStores open(DatabaseAccess access) {
        return open(access, SchemaMode.MIGRATE, Optional.empty());
    }

    /** The same, where the tables may only be checked, and deadlines may go by a test's clock. */
    public static SqlStores open(DatabaseAccess access, SchemaMode mode, Optional<Clock> testClock) {
        Database database = Database.open(access);
        try {
            return new SqlStores(database, mode, testClock);
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
    }

    /**
     * Shows this instance to the others as a worker, and watches the database's health and clock, until {@link #stop}.
     *
     * @param onChange runs when an outage begins or ends
     */
    public void start(InstanceRole role, Runnable onChange) {
        databaseClock.start();
        heartbeat.start(role, onChange);
        stalledSessions.start();
    }

    public void stop() {
        stalledSessions.close();
        heartbeat.stop();
        databaseClock.stop();
    }

    public String instanceId() {
        return heartbeat.instanceId();
    }

    public RunningInstances runningInstances() {
        return new RunningInstances(database);
    }

    public ConnectionBudget connectionBudget() {
        return database.budget();
    }

    /** Such as {@code MariaDB 10.11.6}. */
    public String product() {
        return database.product();
    }

    /** What the opening did to the tables. */
    public SchemaMigrator.Outcome schema() {
        return schema;
    }

    /** The time that deadlines go by: the database's, unless a test moves it. */
    public Clock clock() {
        return clock;
    }

    /** Reports a jump of the database's clock, and events that cannot be read. */
    public HealthCheck healthCheck() {
        return () -> Stream.concat(databaseClock.issues().stream(), unreadableEvents.issues().stream())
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

    public EventTopics eventTopics() {
        return eventTopics;
    }

    public ReceiverRegistry receivers() {
        return receivers;
    }

    public DeliveryQueue deliveryQueue() {
        return deliveryQueue;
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

    public EventSearch eventSearch() {
        return new SqlEventSearch(database);
    }

    /** A second call does nothing. */
    @Override
    public void close() {
        stop();
        database.close();
    }
}

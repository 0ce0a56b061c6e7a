package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.instance.Heartbeat;
import io.ordertimeout.application.delivery.DeliveryStore;
import io.ordertimeout.application.delivery.Outbox;
import io.ordertimeout.application.delivery.ReceiverRegistry;
import io.ordertimeout.application.feed.EventStore;
import io.ordertimeout.application.retention.Purger;
import io.ordertimeout.application.search.OrderSearch;
import io.ordertimeout.application.search.TimerSearch;
import io.ordertimeout.application.status.BacklogCounts;
import io.ordertimeout.application.status.EventTopics;
import io.ordertimeout.application.status.HealthCheck;
import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.order.OrderStore;
import io.ordertimeout.domain.order.PauseStore;
import io.ordertimeout.domain.order.PaymentCheckStore;
import io.ordertimeout.domain.timer.TimerStore;
import java.time.Clock;

/** Makes the stores of one database, and offers each as its port. */
public abstract class StorePorts {
    private final UnreadableEvents unreadableEvents;
    private final OrderStore orders;
    private final TimerStore timers;
    private final OrderSearch orderSearch;
    private final TimerSearch timerSearch;
    private final AlarmSource alarms;
    private final PauseStore pauses;
    private final PaymentCheckStore paymentChecks;
    private final SqlEventStore events;
    private final EventTopics eventTopics;
    private final ReceiverRegistry receivers;
    private final Outbox outbox;
    private final DeliveryStore deliveryStore;
    private final BacklogCounts backlogCounts;
    private final Purger purger;

    protected StorePorts(Database database, Heartbeat heartbeat, Clock clock, boolean isTestClock) {
        Tables tables = new Tables(database);
        StateIndex index = new StateIndex(tables, clock);
        SharedState state = new SharedState(database, database.mapper(SharedState.Mapper.class));
        Subscriptions subscriptions = new Subscriptions(tables.subscriptions(), state, heartbeat);
        OutboxWriter outboxWriter = new OutboxWriter(tables);
        EventWriter eventWriter = new EventWriter(tables, subscriptions, outboxWriter);
        this.orders = new SqlOrderStore(tables, eventWriter, clock);
        this.timers = new SqlTimerStore(tables, eventWriter, clock);
        this.orderSearch = new SqlOrderSearch(tables, index);
        this.timerSearch = new SqlTimerSearch(database);
        this.alarms = new SqlAlarmSource(index);
        this.pauses = new SqlPauseStore(database, database.mapper(SqlPauseStore.Mapper.class), state, clock);
        this.paymentChecks = new SqlPaymentCheckStore(
                database, database.mapper(SqlPaymentCheckStore.Mapper.class), state, heartbeat);
        this.unreadableEvents = new UnreadableEvents(tables);
        this.events = new SqlEventStore(tables, unreadableEvents, heartbeat);
        MissedEvents missed = new MissedEvents(tables, events, clock);
        this.receivers = new SqlReceiverRegistry(tables, heartbeat.instanceId(), subscriptions, missed, clock);
        this.outbox = new SqlOutbox(
                tables, outboxWriter, new DueOutboxRows(tables, events, clock, !isTestClock), unreadableEvents, clock);
        this.eventTopics = new SqlEventTopics(database.mapper(SqlEventTopics.Mapper.class));
        this.deliveryStore = new SqlDeliveryStore(tables, missed, clock);
        this.backlogCounts = new SqlBacklogCounts(index, clock);
        this.purger = new SqlPurger(tables, index, clock);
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

    public Outbox outbox() {
        return outbox;
    }

    public DeliveryStore deliveryStore() {
        return deliveryStore;
    }

    public BacklogCounts backlogCounts() {
        return backlogCounts;
    }

    public Purger purger() {
        return purger;
    }

    protected HealthCheck unreadableEvents() {
        return unreadableEvents;
    }
}

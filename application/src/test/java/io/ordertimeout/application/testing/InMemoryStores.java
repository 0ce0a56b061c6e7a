package io.ordertimeout.application.testing;

import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.order.OrderStore;
import io.ordertimeout.domain.order.PauseStore;
import io.ordertimeout.domain.testing.FakeAlarmSource;
import io.ordertimeout.domain.timer.TimerStore;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A database in memory, for the tests of use cases and controllers. It passes {@link StoreContract}, as the SQL stores do. */
public final class InMemoryStores {
    private final List<Event> events = new CopyOnWriteArrayList<>();
    private final FakeAlarmSource alarms = new FakeAlarmSource();
    private final InMemoryOrderStore orders;
    private final InMemoryTimerStore timers;
    private final PauseStore pauses;

    public InMemoryStores(Clock clock) {
        orders = new InMemoryOrderStore(clock, alarms, events);
        timers = new InMemoryTimerStore(clock, alarms, events);
        pauses = new InMemoryPauseStore(clock);
    }

    public OrderStore orders() {
        return orders;
    }

    public TimerStore timers() {
        return timers;
    }

    public PauseStore pauses() {
        return pauses;
    }

    public AlarmSource alarms() {
        return alarms;
    }

    /** Every committed event, oldest first. */
    public List<Event> events() {
        return List.copyOf(events);
    }

    /** For tests that share a Spring context. */
    public void clear() {
        orders.clear();
        timers.clear();
        pauses.latest().ifPresent(pauses::clear);
        events.clear();
    }
}

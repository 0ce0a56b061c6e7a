package io.ordertimeout.application.testing;

import static org.mockito.Mockito.mock;

import io.ordertimeout.application.dispatch.BadRowIsolator;
import io.ordertimeout.application.order.GraceGranter;
import io.ordertimeout.application.order.ManageOrders;
import io.ordertimeout.application.order.PauseTimeouts;
import io.ordertimeout.application.order.PlaceOrders;
import io.ordertimeout.application.order.PreviewResume;
import io.ordertimeout.application.timer.ManageTimers;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.ChangeListener;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.order.CancelOrder;
import io.ordertimeout.domain.order.DeadlinePolicy;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.PaymentCheckStore;
import io.ordertimeout.domain.testing.SampleOrders;
import io.ordertimeout.domain.testing.SteppedClock;
import io.ordertimeout.domain.value.JsonObject;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The use cases for orders, timers and the pause, over {@link InMemoryStores}. Nothing runs until a test moves the time. */
public final class UseCases {
    public static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(15);
    public static final FiredBy BACKEND = new FiredBy("polling");

    public final SteppedClock clock = new SteppedClock();
    public final InMemoryStores stores = new InMemoryStores(clock);

    /** What the listener of commits has been told, oldest first. */
    public final List<Change<?>> published = new CopyOnWriteArrayList<>();

    /** A mock, by which no check is required. */
    public final PaymentCheckStore paymentChecks = mock(PaymentCheckStore.class);

    private final ChangeListener listener = published::addAll;
    private final DeadlinePolicy policy =
            new DeadlinePolicy(stores.pauses(), paymentChecks, false, DEFAULT_TIMEOUT, clock);
    public final GraceGranter granter = new GraceGranter(
            stores.orders(),
            stores.alarms(),
            stores.pauses(),
            policy,
            new BadRowIsolator("order", stores.orders(), clock),
            listener);

    /** It takes metadata for the same only if it is spelt the same. */
    public final PlaceOrders placeOrders =
            new PlaceOrders(stores.orders(), DEFAULT_TIMEOUT, JsonObject::equals, listener, clock);

    public final ManageOrders orders = new ManageOrders(stores.orders(), listener);
    public final CancelOrder cancelOrder = new CancelOrder(stores.orders(), policy, listener);
    public final ManageTimers timers = new ManageTimers(stores.timers(), listener, clock);
    /** A mock, since the stores in memory count no backlog. */
    public final PreviewResume preview = mock(PreviewResume.class);

    public final PauseTimeouts pause = new PauseTimeouts(stores.pauses(), granter, preview, clock);

    /** Moves the clock, and fires the alarms that are due then, as a backend would. */
    public void advance(Duration step) {
        clock.advance(step);
        cancelOrder.onAlarms(due(AlarmKind.REMINDER), BACKEND);
        cancelOrder.onAlarms(due(AlarmKind.DEADLINE), BACKEND);
        timers.fireDue(due(AlarmKind.TIMER), BACKEND);
    }

    public Order place(String id, Duration timeout, Duration... remindBefore) {
        return placeOrders
                .place(List.of(SampleOrders.terms(id, timeout, remindBefore)))
                .get(0)
                .order()
                .order();
    }

    public Order order(String id) {
        return orders.find(id).orElseThrow().order();
    }

    public List<EventType> eventTypes() {
        return stores.events().stream().map(event -> event.detail().type()).toList();
    }

    private List<String> due(AlarmKind kind) {
        return stores.alarms().scan(kind, null).next(clock.instant(), Integer.MAX_VALUE).stream()
                .map(alarm -> alarm.key().id())
                .toList();
    }
}

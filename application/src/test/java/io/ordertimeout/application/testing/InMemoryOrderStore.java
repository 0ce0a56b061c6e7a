package io.ordertimeout.application.testing;

import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.Decision;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderChange;
import io.ordertimeout.domain.order.OrderState;
import io.ordertimeout.domain.order.OrderStore;
import io.ordertimeout.domain.order.OrderTerms;
import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.domain.testing.FakeAlarmSource;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

final class InMemoryOrderStore extends InMemoryLockingStore<Order> implements OrderStore {
    private final Map<String, OrderTerms> terms = new HashMap<>();

    InMemoryOrderStore(Clock clock, FakeAlarmSource alarms, List<Event> events) {
        super(clock, alarms, events);
    }

    @Override
    public synchronized List<Optional<PlacedOrder>> addIfAbsent(List<PlacedOrder> orders) {
        List<Optional<PlacedOrder>> earlier = new ArrayList<>();
        for (PlacedOrder placed : orders) {
            Optional<PlacedOrder> stored = row(placed.order().id()).map(this::withTerms);
            if (stored.isEmpty()) {
                terms.put(placed.order().id(), placed.terms());
                put(placed.order());
            }
            earlier.add(stored);
        }
        return earlier;
    }

    @Override
    public synchronized Optional<OrderChange> change(String id, Decision<Order> decision) {
        return changeSkippingLocked(List.of(id), decision).stream()
                .findFirst()
                .map(change -> new OrderChange(change, terms.get(id)));
    }

    @Override
    public synchronized List<PlacedOrder> find(Collection<String> ids) {
        return ids.stream()
                .distinct()
                .flatMap(id -> row(id).stream())
                .map(this::withTerms)
                .toList();
    }

    @Override
    Event eventOf(Change<Order> change, String id, long position) {
        return new Event.OfOrder(
                id,
                position,
                change.at(),
                change.detail(),
                withTerms(change.after().asInEvent(true)));
    }

    @Override
    Order withAlarmAt(Order order, Instant at) {
        OrderState state = new OrderState.AwaitingDeadline(at);
        if (order.state() instanceof OrderState.AwaitingReminder) {
            state = new OrderState.AwaitingReminder(at);
        } else if (order.state() instanceof OrderState.AwaitingCheck check) {
            state = new OrderState.AwaitingCheck(
                    at, check.firedBy(), check.attempts(), check.firstFailedAt(), check.leased());
        }
        return new Order(
                order.id(),
                order.version(),
                order.createdAt(),
                order.expiresAt(),
                order.reminders(),
                order.price(),
                state,
                order.refunds());
    }

    private PlacedOrder withTerms(Order order) {
        return new PlacedOrder(order, terms.get(order.id()));
    }
}

package io.ordertimeout.application.order;

import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.ChangeListener;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.domain.order.OrderStore;
import io.ordertimeout.domain.order.OrderTerms;
import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.domain.port.InboundPort;
import io.ordertimeout.domain.value.JsonObject;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;

/** Places orders, one or many, so that repeating a call is always safe. */
@InboundPort
public final class PlaceOrders {
    public sealed interface Outcome {

        PlacedOrder order();

        record Created(PlacedOrder order) implements Outcome {}

        /** The same request came before. The order is as stored, its deadline untouched. */
        record Repeated(PlacedOrder order) implements Outcome {}

        /** The id is taken by an order that was cancelled. No deadline is running, so this is not a success. */
        record Cancelled(PlacedOrder order) implements Outcome {}

        /** The id is taken by an order with other values. */
        record Conflict(PlacedOrder order) implements Outcome {}
    }

    private final OrderStore orders;
    private final Duration defaultTimeout;
    private final BiPredicate<JsonObject, JsonObject> sameJson;
    private final ChangeListener listener;
    private final Clock clock;

    /** {@code sameJson} tells a repeated request from a different one, where their metadata is spelt differently. */
    public PlaceOrders(
            OrderStore orders,
            Duration defaultTimeout,
            BiPredicate<JsonObject, JsonObject> sameJson,
            ChangeListener listener,
            Clock clock) {
        this.orders = orders;
        this.defaultTimeout = defaultTimeout;
        this.sameJson = sameJson;
        this.listener = listener;
        this.clock = clock;
    }

    /** Returns an outcome for each request, in order. */
    public List<Outcome> place(List<OrderTerms> requests) {
        Instant now = clock.instant();
        List<PlacedOrder> wanted = requests.stream()
                .map(terms -> new PlacedOrder(Order.place(terms, defaultTimeout, now), terms))
                .toList();
        List<Optional<PlacedOrder>> earlier = orders.addIfAbsent(wanted);
        List<Outcome> outcomes = new ArrayList<>(wanted.size());
        List<Change<Order>> changes = new ArrayList<>(wanted.size());
        for (int i = 0; i < wanted.size(); i++) {
            PlacedOrder order = wanted.get(i);
            PlacedOrder stored = earlier.get(i).orElse(null);
            if (stored == null) {
                outcomes.add(new Outcome.Created(order));
                changes.add(Change.created(order.order(), now));
            } else if (stored.order().status() == OrderStatus.CANCELLED) {
                outcomes.add(new Outcome.Cancelled(stored));
            } else if (stored.isRepeatedBy(order.terms(), sameJson)) {
                outcomes.add(new Outcome.Repeated(stored));
                // The first call may have died after its commit, before it scheduled the alarm.
                changes.add(Change.none(stored.order(), now));
            } else {
                outcomes.add(new Outcome.Conflict(stored));
            }
        }
        listener.committed(changes);
        return outcomes;
    }
}

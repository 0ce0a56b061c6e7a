package io.ordertimeout.adapter.persistence.store;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.PlacedOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Reads orders with their terms, by id.
 *
 * @param locking ends each SELECT
 */
record OrderReader(OrderMapper mapper, String locking) {
    /** Leaves out the ids that no order has. */
    Map<String, PlacedOrder> find(List<String> ids) {
        return withTerms(
                mapper.find(ids, locking).stream().map(OrderRow::toOrder).toList());
    }

    /** Leaves out an order that retention has deleted since its row was read. */
    Map<String, PlacedOrder> withTerms(List<Order> orders) {
        Map<String, Order> byId =
                orders.stream().collect(Collectors.toMap(Order::id, order -> order, (same, again) -> same));
        Map<String, PlacedOrder> placed = new HashMap<>();
        mapper.findTerms(orders.stream().map(Order::id).toList(), locking)
                .forEach(terms -> placed.put(terms.id(), terms.with(requireNonNull(byId.get(terms.id())))));
        return placed;
    }
}

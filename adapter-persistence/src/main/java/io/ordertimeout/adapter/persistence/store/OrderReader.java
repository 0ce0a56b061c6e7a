package io.ordertimeout.adapter.persistence.store;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.PlacedOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.ibatis.session.SqlSession;

/**
 * Reads orders with their terms, by id, within one session.
 *
 * @param locking ends each SELECT
 */
record OrderReader(Database database, SqlSession session, String locking) {

    OrderReader(Database database, SqlSession session) {
        this(database, session, "");
    }

    static void addMappersTo(Database database) {
        database.addRowMapper(OrderRow.class, (row, number) -> OrderRow.read(new Columns(row)));
        database.addRowMapper(TermsRow.class, (row, number) -> TermsRow.read(new Columns(row)));
        database.addMappers(OrderMapper.class, TermsMapper.class);
    }

    /** Leaves out the ids that no order has. */
    Map<String, PlacedOrder> find(List<String> ids) {
        OrderMapper orders = session.getMapper(OrderMapper.class);
        return withTerms(database.chunks(ids).stream()
                .flatMap(chunk -> orders.find(chunk, locking).stream())
                .map(OrderRow::toOrder)
                .toList());
    }

    /** Leaves out an order that retention has deleted since its row was read. */
    Map<String, PlacedOrder> withTerms(List<Order> orders) {
        Map<String, Order> byId =
                orders.stream().collect(Collectors.toMap(Order::id, order -> order, (same, again) -> same));
        Map<String, PlacedOrder> placed = new HashMap<>();
        for (List<String> ids : database.chunks(orders.stream().map(Order::id).toList())) {
            session.getMapper(TermsMapper.class)
                    .find(ids, locking)
                    .forEach(terms -> placed.put(terms.id(), terms.with(requireNonNull(byId.get(terms.id())))));
        }
        return placed;
    }
}

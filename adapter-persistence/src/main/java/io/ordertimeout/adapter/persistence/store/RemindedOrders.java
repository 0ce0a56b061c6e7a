package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.BulkParameters;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderState;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Lang;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the table {@code reminded_orders}. The state index has an order that awaits a reminder under the reminder's time,
 * so the list by deadline needs this one. An index on {@code orders} would do, but every order would pay for it.
 */
record RemindedOrders(RemindedOrders.Mapper mapper) {
    record Row(String id, long expiresAt) {}

    interface Mapper {
        @Lang(BulkParameters.class)
        @Insert("INSERT INTO ${t}reminded_orders (id, expires_at) VALUES #{rows}")
        void insert(List<Row> rows);

        @Lang(BulkParameters.class)
        @Delete("${delete_from} ${t}reminded_orders d ${by_key} WHERE id IN #{ids}")
        void delete(List<String> ids);
    }

    void add(Stream<Order> orders) {
        mapper.insert(orders.flatMap(order -> rowOf(order).stream()).toList());
    }

    void update(List<Change<Order>> changes) {
        List<Change<Order>> moved = changes.stream()
                .filter(change -> !rowOf(change.before()).equals(rowOf(change.after())))
                .toList();
        mapper.delete(moved.stream()
                .flatMap(change -> rowOf(change.before()).stream())
                .map(Row::id)
                .toList());
        add(moved.stream().map(Change::after));
    }

    private static Optional<Row> rowOf(@Nullable Order order) {
        return order != null && order.state() instanceof OrderState.AwaitingReminder
                ? Optional.of(new Row(order.id(), order.expiresAt().toEpochMilli()))
                : Optional.empty();
    }
}

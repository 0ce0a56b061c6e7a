package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.application.search.OrderCriteria;
import io.ordertimeout.application.search.OrderSearch;
import io.ordertimeout.application.search.OrderTotal;
import io.ordertimeout.application.search.Sort;
import io.ordertimeout.application.search.TimeRange;
import io.ordertimeout.domain.order.CancelReason;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.domain.value.Page;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Picks the index for each list of orders. The status, the reason and the closing time are all ranges of the state
 * index, so those lists cost the writes nothing.
 */
final class SqlOrderSearch implements OrderSearch {
    private final Database database;
    private final Tables tables;
    private final OrderSearchMapper mapper;
    private final KeysetReader ascending;
    private final StateIndex index;

    SqlOrderSearch(Tables tables, StateIndex index) {
        this.index = index;
        this.tables = tables;
        this.database = tables.database();
        this.mapper = database.mapper(OrderSearchMapper.class);
        this.ascending = new KeysetReader(database);
    }

    @Override
    public Page<PlacedOrder> list(OrderCriteria criteria, @Nullable String cursor, int limit) {
        return KeysetReader.page(
                after -> positions(criteria, after.orElse(null), limit + 1),
                ids -> matching(criteria, ids),
                cursor,
                limit);
    }

    @Override
    public List<OrderTotal> totals(TimeRange closed) {
        List<OrderTotal> totals = new ArrayList<>(totals(OrderStatus.PAID, null, closed));
        for (CancelReason reason : CancelReason.values()) {
            totals.addAll(totals(OrderStatus.CANCELLED, reason, closed));
        }
        return totals;
    }

    @Override
    public long countDue(TimeRange deadline, Instant now) {
        return mapper.countDue(deadline, now.toEpochMilli()) + mapper.countReminded(deadline);
    }

    private List<KeysetCursor> positions(OrderCriteria criteria, @Nullable KeysetCursor after, int limit) {
        List<RowState> states = statesOf(criteria);
        KeysetReader reader = criteria.sort() == Sort.NEWEST ? ascending.reversed() : ascending;
        if (states.isEmpty()) {
            return List.of();
        }
        if (criteria.customerId() != null) {
            return reader.read(ofCustomer(criteria.customerId(), criteria, states), after, limit);
        }
        if (criteria.equals(OrderCriteria.of(null))) {
            return mapper.idsAfter(after == null ? "" : after.id(), limit);
        }
        if (criteria.sort() == Sort.NEWEST && criteria.allows(OrderStatus.PENDING)) {
            return criteria.status() == null
                    ? reader.read(KeysetQuery.ordersByAge(database), after, limit)
                    : new NewestPendingOrders(database, mapper, index, reader).after(after, limit);
        }
        return reader.merged(byStateTime(criteria, states), after, limit);
    }

    /** A range of the state index for each state. Where its time is a reminder's, the deadline is in another table. */
    private List<KeysetQuery> byStateTime(OrderCriteria criteria, List<RowState> states) {
        return states.stream()
                .map(state -> state == RowState.AWAITING_REMINDER && criteria.sort() == Sort.DEADLINE
                        ? remindedByDeadline()
                        : KeysetQuery.ofState(database, StateTable.ORDERS, state, criteria.closed()))
                .toList();
    }

    private static List<RowState> statesOf(OrderCriteria criteria) {
        CancelReason reason = criteria.cancelReason();
        return Stream.of(OrderStatus.values())
                .filter(criteria::allows)
                .flatMap(status -> reason == null ? RowState.of(status).stream() : Stream.of(RowState.of(reason)))
                .toList();
    }

    /** The outer join keeps H2 from starting with the orders. */
    private KeysetQuery ofCustomer(String customerId, OrderCriteria criteria, List<RowState> states) {
        boolean byDeadline = criteria.sort() == Sort.DEADLINE;
        return new KeysetQuery(
                KeysetQuery.indexed(database, "order_terms", "t", "by_customer") + " LEFT JOIN "
                        + database.tablePrefix() + "orders o "
                        + database.dialect().primaryKeyHint() + " ON o.id = t.id",
                "t.customer_id = #{q.values.customer} AND o.state IN "
                        + states.stream().map(RowState::name).collect(Collectors.joining("', '", "('", "')"))
                        + " AND o.state_at >= #{q.values.from} AND o.state_at < #{q.values.to}",
                byDeadline ? null : "t.customer_id",
                byDeadline ? "o.expires_at" : "t.created_at",
                "t.id",
                Map.of(
                        "customer",
                        customerId,
                        "from",
                        criteria.closed().from(),
                        "to",
                        criteria.closed().to()));
    }

    private KeysetQuery remindedByDeadline() {
        return new KeysetQuery(
                KeysetQuery.indexed(database, "reminded_orders", "", "by_deadline"),
                "1 = 1",
                null,
                "expires_at",
                "id",
                Map.of());
    }

    private Map<String, PlacedOrder> matching(OrderCriteria criteria, List<String> ids) {
        return tables.orderReader().find(ids).values().stream()
                .filter(criteria::matches)
                .collect(Collectors.toMap(placed -> placed.order().id(), placed -> placed));
    }

    private List<OrderTotal> totals(OrderStatus status, @Nullable CancelReason reason, TimeRange closed) {
        return mapper.totals(reason == null ? RowState.PAID : RowState.of(reason), closed).stream()
                .map(row -> new OrderTotal(
                        status,
                        reason,
                        row.refunded() == 1,
                        row.currency(),
                        row.count(),
                        row.amount().toBigIntegerExact()))
                .toList();
    }
}

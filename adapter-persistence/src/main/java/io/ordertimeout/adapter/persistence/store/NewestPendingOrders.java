package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.domain.order.OrderStatus;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lists pending orders, newest first. No index has that order, since each timeout would have to write it. So this reads
 * all orders by age, in doubling steps, until the page is full or it is cheaper to sort the pending ones. A page costs
 * the lesser of the two.
 */
record NewestPendingOrders(Database database, OrderSearchMapper mapper, StateIndex index, KeysetReader reader) {
    private static final List<RowState> PENDING = RowState.of(OrderStatus.PENDING);

    /** Roughly how many rows the database sorts in the time that one is read and looked up. */
    private static final int SORTED_PER_READ = 10;

    List<KeysetCursor> after(@Nullable KeysetCursor after, int limit) {
        List<KeysetCursor> found = new ArrayList<>();
        KeysetCursor reached = after;
        for (int step = 2 * limit; ; step *= 2) {
            List<KeysetCursor> byAge = reader.read(KeysetQuery.ordersByAge(database), reached, step);
            found.addAll(pendingAmong(byAge));
            if (found.size() >= limit || byAge.size() < step) {
                return found.stream().limit(limit).toList();
            }
            if (fewerPendingThan(SORTED_PER_READ * step)) {
                return reader.merged(PENDING.stream().map(this::sortedByAge).toList(), after, limit);
            }
            reached = byAge.get(step - 1);
        }
    }

    private List<KeysetCursor> pendingAmong(List<KeysetCursor> positions) {
        List<String> ids = positions.stream().map(KeysetCursor::id).toList();
        Set<String> pending = Set.copyOf(mapper.inStates(ids, EnumSet.copyOf(PENDING)));
        return positions.stream()
                .filter(position -> pending.contains(position.id()))
                .toList();
    }

    private boolean fewerPendingThan(int bound) {
        return PENDING.stream()
                        .mapToLong(state -> index.countUpTo(StateTable.ORDERS, state, Long.MAX_VALUE, bound))
                        .sum()
                < bound;
    }

    private KeysetQuery sortedByAge(RowState state) {
        return new KeysetQuery(
                KeysetQuery.indexed(database, "orders", "", "by_state"),
                "state = #{q.values.state}",
                null,
                "created_at",
                "id",
                Map.of("state", state.name()));
    }
}

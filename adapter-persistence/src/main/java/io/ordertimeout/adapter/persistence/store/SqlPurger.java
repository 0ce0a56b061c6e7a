package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.application.retention.Purger;
import io.ordertimeout.application.search.TimeRange;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Deletes old events first, and then finished orders and timers. An order stays until its events are gone, since they
 * show its terms. Not thread-safe.
 */
final class SqlPurger implements Purger {

    private static final int ROWS_AT_ONCE = 200;

    private record Group(StateTable table, RowState state) {}

    private final Tables tables;
    private final StateIndex index;
    private final EventPurger events;

    /** How far the current round through each group has come. Rows that must stay are met again in the next round. */
    private final Map<Group, KeysetCursor> cursors = new HashMap<>();

    SqlPurger(Tables tables, StateIndex index, Clock clock) {
        this.tables = tables;
        this.index = index;
        this.events = new EventPurger(tables, clock);
    }

    @Override
    public boolean deleteSome(Instant cutoff) {
        boolean more = events.deleteSome(cutoff.toEpochMilli());
        for (StateTable table : StateTable.values()) {
            for (RowState state : table.closedStates()) {
                more |= deleteSome(new Group(table, state), cutoff.toEpochMilli());
            }
        }
        return more;
    }

    /** Says whether it deleted some, and there may be more. */
    private boolean deleteSome(Group group, long cutoff) {
        List<KeysetCursor> old = index.after(
                group.table(),
                group.state(),
                new TimeRange(Long.MIN_VALUE, cutoff + 1),
                cursors.remove(group),
                ROWS_AT_ONCE);
        boolean full = old.size() == ROWS_AT_ONCE;
        if (full) {
            cursors.put(group, old.get(ROWS_AT_ONCE - 1));
        }
        List<String> ids = old.stream().map(KeysetCursor::id).toList();
        return !ids.isEmpty() && tables.database().write(() -> delete(group, ids, cutoff)) && full;
    }

    private boolean delete(Group group, List<String> candidates, long cutoff) {
        String table = group.table().tableName();
        // Checked again under the lock: a timer may have been set anew, or an id used again.
        List<String> ids = tables.states().tryLock(table, candidates).stream()
                .filter(row -> row.state() == group.state() && row.stateAt() <= cutoff)
                .map(StateMapper.LockedRow::id)
                .collect(Collectors.toCollection(ArrayList::new));
        if (group.table() == StateTable.ORDERS) {
            ids.removeAll(Set.copyOf(tables.events().ordersWithEvents(ids)));
            ids.removeAll(Set.copyOf(tables.orders().withEndings(ids)));
            tables.states().delete("order_terms", ids);
        }
        tables.states().delete(table, ids);
        return !ids.isEmpty();
    }
}

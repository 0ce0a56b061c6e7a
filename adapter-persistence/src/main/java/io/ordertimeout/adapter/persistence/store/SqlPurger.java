package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.application.retention.Purger;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.ibatis.session.SqlSession;

/**
 * Deletes old events first, and then finished orders and timers. An order stays until its events are gone, since they
 * show its terms. Not thread-safe.
 */
final class SqlPurger implements Purger {

    private static final int ROWS_AT_ONCE = 200;

    private record Group(StateTable table, RowState state) {}

    private final Database database;
    private final StateIndex index;
    private final EventPurger events;

    /** How far the current round through each group has come. Rows that must stay are met again in the next round. */
    private final Map<Group, KeysetCursor> cursors = new HashMap<>();

    SqlPurger(Database database, StateIndex index, Clock clock) {
        this.database = database;
        this.index = index;
        this.events = new EventPurger(database, clock);
        database.addMappers(RetentionMapper.class, FeedMapper.class, EventBatchMapper.class, EventMapper.class);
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
                group.table(), group.state(), cursors.getOrDefault(group, KeysetCursor.START), cutoff, ROWS_AT_ONCE);
        boolean full = old.size() == ROWS_AT_ONCE;
        cursors.put(group, full ? old.get(ROWS_AT_ONCE - 1) : KeysetCursor.START);
        List<String> ids = old.stream().map(KeysetCursor::id).toList();
        return !ids.isEmpty() && database.write(session -> delete(session, group, ids, cutoff)) && full;
    }

    private static boolean delete(SqlSession session, Group group, List<String> candidates, long cutoff) {
        RetentionMapper mapper = session.getMapper(RetentionMapper.class);
        String table = group.table().tableName();
        // Checked again under the lock: a timer may have been set anew, or an id used again.
        List<String> ids = mapper.tryLock(table, candidates).stream()
                .filter(row -> row.state() == group.state() && row.stateAt() <= cutoff)
                .map(RetentionMapper.LockedRow::id)
                .collect(Collectors.toCollection(ArrayList::new));
        boolean orders = group.table() == StateTable.ORDERS;
        if (orders && !ids.isEmpty()) {
            ids.removeAll(Set.copyOf(session.getMapper(EventMapper.class).ordersWithEvents(ids)));
        }
        if (orders && !ids.isEmpty()) {
            ids.removeAll(Set.copyOf(mapper.ordersWithEndings(ids)));
        }
        if (ids.isEmpty()) {
            return false;
        }
        mapper.delete(table, ids);
        if (orders) {
            mapper.delete("order_terms", ids);
        }
        return true;
    }
}

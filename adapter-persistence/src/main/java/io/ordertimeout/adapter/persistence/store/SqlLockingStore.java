package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Bulkhead;
import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.Decision;
import io.ordertimeout.domain.change.LockingStore;
import io.ordertimeout.domain.change.Scheduled;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * The one way in which a row changes: lock by primary key, decide, write the events and the rows in a few set-based
 * statements, commit.
 */
abstract class SqlLockingStore<T extends Scheduled> implements LockingStore<T> {

    /** What to do about a row that another transaction has locked. */
    enum LockMode {
        NONE(""),
        WAIT("FOR UPDATE"),
        SKIP_LOCKED("FOR UPDATE SKIP LOCKED");

        public final String sql;

        LockMode(String sql) {
            this.sql = sql;
        }
    }

    protected final Tables tables;
    protected final Database database;
    private final Bulkhead dueAlarms;
    private final StateTable table;
    private final EventWriter events;
    private final Clock clock;

    protected SqlLockingStore(Tables tables, StateTable table, EventWriter events, Clock clock) {
        this.tables = tables;
        this.database = tables.database();
        this.dueAlarms = database.newJobBulkhead();
        this.table = table;
        this.events = events;
        this.clock = clock;
    }

    /** Locks and reads the rows. */
    protected abstract List<T> lock(List<String> ids, LockMode mode);

    /** Writes changes, each of which alters its row. The batches are those of the orders that end, by id. */
    protected abstract void update(List<Change<T>> changes, Map<String, Long> endBatches);

    @Override
    public final List<Change<T>> changeSkippingLocked(Collection<String> ids, Decision<T> decision) {
        return database.write(dueAlarms, () -> change(ids, LockMode.SKIP_LOCKED, decision));
    }

    @Override
    public final void postpone(String id, Instant until) {
        database.write(() -> tables.states().postpone(table.tableName(), table.openStates(), id, until.toEpochMilli()));
    }

    protected final List<Change<T>> change(Collection<String> ids, LockMode mode, Decision<T> decision) {
        Set<String> wanted = new LinkedHashSet<>(ids);
        if (database.locksGaps()) {
            wanted.removeIf(id -> !lockIfPresent(id));
        }
        List<T> rows = lock(List.copyOf(wanted), mode);
        Decision<T> chosen = decision.whenLocked();
        // Read after the locks are held, so that time never runs backwards in a row's history.
        Instant now = clock.instant();
        List<Change<T>> changes =
                rows.stream().map(row -> chosen.decide(row, now)).toList();
        Map<String, Long> endBatches = events.record(changes);
        update(changes.stream().filter(Change::alters).toList(), endBatches);
        return changes;
    }

    /**
     * Locks the row with this id, or else inserts a placeholder, whose {@code state_at} is -1 and which the caller must
     * fill or delete. Either way it locks one key and no gap, so two checkouts cannot deadlock over a gap.
     */
    protected final void lockOrInsertPlaceholder(String id) {
        tables.states().lockOrInsertPlaceholder(table.tableName(), table.requiredColumns, table.zeros, id);
    }

    /** Returns whether the row exists. A plain read could miss it, since the caller's snapshot may be older than the row. */
    private boolean lockIfPresent(String id) {
        lockOrInsertPlaceholder(id);
        return tables.states().deletePlaceholder(table.tableName(), id) == 0;
    }

    /** Groups the changes by the values that they set, and runs one statement for each group. A burst is one group. */
    protected final <U> void updateInGroups(
            List<Change<T>> changes, Function<Change<T>, U> values, BiConsumer<U, List<String>> statement) {
        Map<U, List<String>> groups = new LinkedHashMap<>();
        for (Change<T> change : changes) {
            groups.computeIfAbsent(values.apply(change), same -> new ArrayList<>())
                    .add(change.after().alarmKey().id());
        }
        groups.forEach(statement);
    }
}

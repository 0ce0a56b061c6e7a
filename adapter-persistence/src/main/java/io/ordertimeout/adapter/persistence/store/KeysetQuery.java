package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.application.search.TimeRange;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rows as their positions in a list: a time, and an id. Each part is SQL from a constant, and values travel as parameters.
 *
 * @param where may name the values as {@code #{q.values.name}}
 * @param fixed the index's column before the time, if {@code where} fixes one
 */
record KeysetQuery(
        String from, String where, @Nullable String fixed, String at, String id, Map<String, Object> values) {
    /** The rows of one state, by {@code state_at}. */
    static KeysetQuery ofState(Database database, StateTable table, Enum<?> state, TimeRange range) {
        return new KeysetQuery(
                indexed(database, table.tableName(), "", "by_state"),
                "state = #{q.values.state} AND state_at >= #{q.values.from} AND state_at < #{q.values.to}",
                "state",
                "state_at",
                "id",
                Map.of("state", state.name(), "from", range.from(), "to", range.to()));
    }

    /** All orders, by when they were placed. */
    static KeysetQuery ordersByAge(Database database) {
        return new KeysetQuery(
                indexed(database, "order_terms", "", "by_age"), "1 = 1", null, "created_at", "id", Map.of());
    }

    /** A table, with the hint to use one of its indexes. */
    static String indexed(Database database, String table, String alias, String index) {
        String name = database.tablePrefix() + table;
        return name + " " + alias + " " + database.dialect().indexHint(name + "_" + index);
    }
}

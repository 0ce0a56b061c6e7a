package io.ordertimeout.adapter.persistence.instance;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.domain.change.StoreUnavailableException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Update;

/** Runs each kind of write on each table, on no rows. So a missing privilege is named before a payment meets it. */
public final class PrivilegeCheck {

    /** Each table, with one of its columns. */
    private static final Map<String, String> TABLES = new TreeMap<>(Map.ofEntries(
            Map.entry("orders", "state_at"),
            Map.entry("order_terms", "created_at"),
            Map.entry("reminded_orders", "expires_at"),
            Map.entry("timers", "state_at"),
            Map.entry("events", "created_at"),
            Map.entry("event_batches", "last_position"),
            Map.entry("feed", "last_position"),
            Map.entry("deliveries", "attempts"),
            Map.entry("outbox", "attempts"),
            Map.entry("subscriptions_version", "version"),
            Map.entry("receivers", "feed_position"),
            Map.entry("subscriptions", "generation"),
            Map.entry("pause", "grace"),
            Map.entry("payment_checks", "owner"),
            Map.entry("instances", "seen_at")));

    private static final List<String> STATEMENTS = List.of(
            "INSERT INTO %1$s SELECT * FROM %1$s WHERE 1 = 0",
            "UPDATE %1$s SET %2$s = %2$s WHERE 1 = 0", "DELETE FROM %1$s WHERE 1 = 0");

    interface Mapper {
        @Update("${statement}")
        int run(@Param("statement") String statement);
    }

    private final Database database;
    private final Mapper mapper;

    public PrivilegeCheck(Database database) {
        this.database = database;
        this.mapper = database.mapper(Mapper.class);
    }

    /** Without their prefix. */
    public static Set<String> tables() {
        return TABLES.keySet();
    }

    /** For the start. An outage is left to health, since it ends by itself. */
    public void require() {
        try {
            run();
        } catch (StoreUnavailableException e) {
            if (e.reason().isRefusal()) {
                throw database.cannotOpen(
                        e.getMessage() + "\nIts user needs SELECT, INSERT, UPDATE and DELETE on each of the "
                                + database.tablePrefix() + " tables.");
            }
        }
    }

    void run() {
        database.writeWithoutResult(() -> TABLES.forEach((table, column) -> STATEMENTS.forEach(
                statement -> mapper.run(statement.formatted(database.tablePrefix() + table, column)))));
    }
}

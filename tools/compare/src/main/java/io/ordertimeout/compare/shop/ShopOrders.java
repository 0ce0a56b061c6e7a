package io.ordertimeout.compare.shop;

import io.ordertimeout.adapter.persistence.dialect.Chunks;
import io.ordertimeout.adapter.persistence.dialect.Dialect;
import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import java.sql.Types;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.SqlParameterValue;

/** The shop's own orders table and outbox. An order ends with a conditional update and an event row. */
public final class ShopOrders {
    private static final int PENDING = 0;
    private static final int PAID = 1;
    private static final int CANCELLED = 2;

    private final JdbcTemplate jdbc;
    private final Dialect dialect;
    private final String orders;
    private final String events;
    private final Clock clock;

    ShopOrders(JdbcTemplate jdbc, DatabaseSettings database, Clock clock) {
        this.jdbc = jdbc;
        this.dialect = database.dialect();
        this.orders = database.tablePrefix() + "shop_orders";
        this.events = database.tablePrefix() + "shop_events";
        this.clock = clock;
    }

    /** Joins the caller's transaction, and returns the orders that were still open. */
    public List<String> cancel(List<String> ids) {
        return end(ids, CANCELLED);
    }

    /** The open orders that are past their deadline, oldest first. The order is the index's, so nothing is sorted. */
    List<String> due(int limit) {
        return ids(
                "status = ? AND expires_at <= ? ORDER BY status, expires_at, id LIMIT " + limit,
                PENDING,
                clock.millis());
    }

    void createTables() {
        // UNIQUE is the one way to declare an index within a table that every database accepts.
        jdbc.execute("""
                CREATE TABLE IF NOT EXISTS %s (
                    id VARCHAR(64) NOT NULL PRIMARY KEY, status SMALLINT NOT NULL DEFAULT 0,
                    expires_at BIGINT NOT NULL, closed_at BIGINT NOT NULL DEFAULT 0, metadata VARCHAR(8192),
                    UNIQUE (status, expires_at, id))""".formatted(orders));
        jdbc.execute("""
                CREATE TABLE IF NOT EXISTS %s (
                    id BIGINT %s PRIMARY KEY, order_id VARCHAR(64) NOT NULL,
                    status SMALLINT NOT NULL, created_at BIGINT NOT NULL)""".formatted(events, dialect.generatedKey()));
    }

    int insert(List<OrderToPlace> placed) {
        return jdbc.update(
                "INSERT INTO " + orders + " (id, expires_at, metadata) VALUES " + repeat("(?, ?, ?)", placed),
                placed.stream()
                        .flatMap(order -> Stream.of(
                                order.id(),
                                order.expiresAt().toEpochMilli(),
                                new SqlParameterValue(Types.VARCHAR, order.metadata())))
                        .toArray());
    }

    boolean pay(String id) {
        return !end(List.of(id), PAID).isEmpty();
    }

    /** An order that has no row counts as open. */
    List<String> stillOpen(List<String> ids) {
        Set<String> closed = Set.copyOf(ids("closed_at > 0 AND " + idIn(ids), ids.toArray()));
        return ids.stream().filter(id -> !closed.contains(id)).toList();
    }

    private List<String> end(List<String> ids, int status) {
        long now = clock.millis();
        List<String> ended = new ArrayList<>();
        Chunks.of(ids, dialect.maxListSize()).forEach(chunk -> ended.addAll(updateOpen(chunk, status, now)));
        if (!ended.isEmpty()) {
            jdbc.update(
                    "INSERT INTO " + events + " (order_id, status, created_at) VALUES " + repeat("(?, ?, ?)", ended),
                    ended.stream().flatMap(id -> Stream.of(id, status, now)).toArray());
        }
        return ended;
    }

    /** The condition is on closed_at, since one on status would tempt the planner away from the primary key. */
    private List<String> updateOpen(List<String> ids, int status, long now) {
        Object[] values = Stream.concat(Stream.of(status, now), ids.stream()).toArray();
        int changed = jdbc.update(
                "UPDATE " + orders + " SET status = ?, closed_at = ? WHERE closed_at = 0 AND " + idIn(ids), values);
        if (changed == ids.size()) {
            return ids;
        }
        return changed == 0 ? List.of() : ids("status = ? AND closed_at = ? AND " + idIn(ids), values);
    }

    private List<String> ids(String condition, Object... values) {
        return jdbc.query("SELECT id FROM " + orders + " WHERE " + condition, (row, n) -> row.getString(1), values);
    }

    private static String idIn(List<String> ids) {
        return "id IN (" + repeat("?", ids) + ")";
    }

    private static String repeat(String placeholder, List<?> forEach) {
        return String.join(", ", Collections.nCopies(forEach.size(), placeholder));
    }
}

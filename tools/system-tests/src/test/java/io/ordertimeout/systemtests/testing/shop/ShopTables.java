package io.ordertimeout.systemtests.testing.shop;

import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;

/** What a test reads in the shop's database. */
public record ShopTables(JdbcTemplate sql) {
    public static final long INITIAL_STOCK = 1_000_000;

    public static ShopTables create(DatabaseServer server, String schema) {
        return create(server.sql(schema));
    }

    /** They belong to the user of this connection. */
    public static ShopTables create(JdbcTemplate sql) {
        sql.execute("CREATE TABLE items (name VARCHAR(16) PRIMARY KEY, stock BIGINT NOT NULL)");
        sql.execute("CREATE TABLE reservations (order_id VARCHAR(64) PRIMARY KEY)");
        // These have no key, so that a repeat is recorded rather than refused.
        sql.execute("CREATE TABLE releases (order_id VARCHAR(64) NOT NULL, item VARCHAR(16) NOT NULL)");
        sql.execute("CREATE TABLE shipments (order_id VARCHAR(64) NOT NULL)");
        for (Item item : Item.values()) {
            sql.update("INSERT INTO items VALUES (?, ?)", item.name(), INITIAL_STOCK);
        }
        return new ShopTables(sql);
    }

    public long stock(Item item) {
        return sql.queryForObject("SELECT stock FROM items WHERE name = ?", long.class, item.name());
    }

    public List<String> reservations() {
        return sql.queryForList("SELECT order_id FROM reservations", String.class);
    }

    /** An order's id, for each time that its item was given back. */
    public List<String> releases(Item item) {
        return sql.queryForList("SELECT order_id FROM releases WHERE item = ?", String.class, item.name());
    }

    /** An order's id, for each time that it was shipped. */
    public List<String> shipments() {
        return sql.queryForList("SELECT order_id FROM shipments", String.class);
    }

    /** Open and dead deliveries, to any receiver. */
    public List<String> receiversInOutbox() {
        return sql.queryForList("SELECT DISTINCT receiver FROM order_timeout_outbox", String.class);
    }

    public List<String> orders(String status) {
        return sql.queryForList("SELECT id FROM order_timeout_orders_view WHERE status = ?", String.class, status);
    }

    /** By the outbox, not the shop's writes: a repeat may yet be waiting for a lease to end. */
    public boolean hasHandledAllCancelled(Item item) {
        return sql.queryForList("SELECT 1 FROM order_timeout_outbox WHERE receiver = ? LIMIT 1", item.receiver())
                .isEmpty();
    }
}

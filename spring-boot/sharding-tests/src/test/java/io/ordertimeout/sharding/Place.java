package io.ordertimeout.sharding;

import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;

/** One physical database with the shop's table, read without going through the shop. */
record Place(DatabaseServer server, String schema) {

    static Place on(DatabaseServer server) {
        Place place = new Place(server, server.newSchema());
        server.execute(
                place.schema(),
                "CREATE TABLE shop_order (id VARCHAR(64) PRIMARY KEY, shard INT NOT NULL, returned INT NOT NULL)");
        return place;
    }

    String url() {
        return server.url(schema);
    }

    JdbcTemplate sql() {
        return server.sql(schema);
    }

    long count(String from) {
        return sql().queryForObject("SELECT COUNT(*) FROM " + from, Long.class);
    }

    /** The ids that order-timeout has stored here. */
    List<String> orders() {
        return sql().queryForList("SELECT id FROM order_timeout_orders_view", String.class);
    }

    /** The ids of the shop's rows whose stock has come back exactly once. */
    List<String> returned() {
        return sql().queryForList("SELECT id FROM shop_order WHERE returned = 1", String.class);
    }

    boolean isPaused() {
        return count("order_timeout_pause WHERE paused_since IS NOT NULL AND paused_until IS NULL") > 0;
    }
}

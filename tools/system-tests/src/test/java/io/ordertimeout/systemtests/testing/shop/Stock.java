package io.ordertimeout.systemtests.testing.shop;

import org.springframework.jdbc.core.JdbcTemplate;

/** The shop's writes. Nothing in them guards against a repeat, so one would show. */
record Stock(JdbcTemplate sql) {

    void reserve(String orderId) {
        sql.update("INSERT INTO reservations VALUES (?)", orderId);
        for (Item item : Item.values()) {
            sql.update("UPDATE items SET stock = stock - 1 WHERE name = ?", item.name());
        }
    }

    void ship(String orderId) {
        sql.update("INSERT INTO shipments VALUES (?)", orderId);
    }

    void release(String orderId, Item item) {
        sql.update("UPDATE items SET stock = stock + 1 WHERE name = ?", item.name());
        sql.update("INSERT INTO releases VALUES (?, ?)", orderId, item.name());
    }
}

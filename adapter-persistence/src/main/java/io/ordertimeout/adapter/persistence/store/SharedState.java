package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

/**
 * What all instances go by when they end an order: the pause, the payment checks and the subscriptions' version. The engine's own
 * transactions read it once, in one statement, since each round trip slows a burst on a distant database.
 */
record SharedState(Database database, SharedState.Mapper mapper) {

    record Row(
            @Nullable Long pausedSince,
            @Nullable Long pausedUntil,
            @Nullable Long grace,
            long paymentCheckCount,
            long subscriptionsVersion) {}

    interface Mapper {
        @Select(
                "SELECT p.paused_since, p.paused_until, p.grace, (SELECT COUNT(*) FROM ${t}payment_checks) AS payment_checks, v.version"
                        + " FROM ${t}pause p JOIN ${t}subscriptions_version v ON v.id = p.id WHERE p.id = 1")
        Row read();
    }

    /** In a transaction, call it only once the rows to decide on are locked. */
    Row read() {
        return database.readOncePerTransaction(Row.class, mapper::read);
    }
}

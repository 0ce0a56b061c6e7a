package io.ordertimeout.spring;

import java.util.Collection;

/**
 * Declare this bean if the shop's {@code DataSource} leads to several databases: the shards of Apache ShardingSphere, or the targets of a
 * routing {@code DataSource}. Each gets a whole set of tables and an engine of its own. A shop with one database needs none.
 */
public interface OrderDatabases {

    /**
     * The databases that hold orders, without replicas: ShardingSphere's data source names, or the routing keys. A name has up to 50
     * letters, digits, dots, dashes and underscores. It is asked every second, so databases can be added and removed while the shop runs.
     */
    Collection<String> names();

    /** The database of the shop's own row for this order. It is asked on the caller's thread, so it may return the current tenant. */
    String databaseOf(String orderId);

    /** The database of a timer. Like an order's, it must never change. */
    default String databaseOf(String timerKind, String timerKey) {
        return databaseOf(timerKey);
    }

    /** Runs the work on this thread, with the routing key of this database set. ShardingSphere needs none, and it is not called then. */
    default void runOn(String database, Runnable work) {
        throw new IllegalStateException(
                "The DataSource is not ShardingSphere's, so OrderDatabases must implement runOn, which sets the routing key.");
    }
}

package io.ordertimeout.spring.transaction;

import java.sql.Connection;
import java.util.Optional;
import java.util.function.Supplier;

/** Leads the shop's transactions to an engine's database, where the shop's {@code DataSource} has several. */
public interface DatabaseRoute {

    /** For a {@code DataSource} with one database. */
    DatabaseRoute DIRECT = new DatabaseRoute() {};

    /** Its name in {@code OrderDatabases}. Empty without that bean. */
    default Optional<String> name() {
        return Optional.empty();
    }

    /** Has the connections that the work opens lead to this database. */
    default <R> R select(Supplier<R> work) {
        return work.get();
    }

    /** Has the engine's statements in the work use this connection of the shop's. Throws if it cannot reach this database. */
    default <R> R write(Connection connection, Supplier<R> work) {
        return work.get();
    }

    /** The same for work that only reads, and so may take another connection instead. */
    default <R> R read(Connection connection, Supplier<R> work) {
        return write(connection, work);
    }
}

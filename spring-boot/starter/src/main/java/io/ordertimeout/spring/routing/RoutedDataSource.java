package io.ordertimeout.spring.routing;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.application.loop.SharedThreads;
import io.ordertimeout.spring.support.Callbacks;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;

/**
 * One target of a routing {@code DataSource}. The routing key is read only when a connection is opened, so the key of the moment says
 * nothing about an open transaction. The connection itself is asked where it leads.
 */
final class RoutedDataSource extends EngineDataSource {

    private static final String DYNAMIC_DATASOURCE = "com.baomidou.dynamic.datasource.DynamicRoutingDataSource";

    /** Never logged, since a URL may hold a password. */
    private record Address(
            String url, @Nullable String catalog, @Nullable String schema) {
        static Address of(Connection connection) throws SQLException {
            return new Address(connection.getMetaData().getURL(), connection.getCatalog(), connection.getSchema());
        }
    }

    private interface SqlCall<R> {
        R run() throws SQLException;
    }

    private final Consumer<Runnable> withKey;
    private volatile @Nullable Address address;

    RoutedDataSource(DataSource shop, @Nullable String name, Consumer<Runnable> withKey) {
        super(shop, name);
        this.withKey = withKey;
    }

    static boolean isRouting(DataSource shop) {
        try {
            for (Class<?> type : List.of(
                    AbstractRoutingDataSource.class,
                    optionalClass(DYNAMIC_DATASOURCE).orElse(AbstractRoutingDataSource.class))) {
                if (type.isInstance(shop) || shop.isWrapperFor(type)) {
                    return true;
                }
            }
            return false;
        } catch (SQLException | RuntimeException doesNotTell) {
            return false;
        }
    }

    @Override
    public Connection getConnection() throws SQLException {
        return selected(() -> {
            if (address == null) {
                // Before a connection is held, since the pool may have only one.
                lookUpAddress();
            }
            Connection connection = super.getConnection();
            try {
                // This also makes a lazy proxy fetch its connection, while the key is set.
                if (leadsHere(connection)) {
                    return connection;
                }
                // With its own key set, the database is lost to the engine, as in an outage. Otherwise the caller's key
                // is to blame.
                if (name().isPresent()) {
                    throw new SQLException(refusal());
                }
                throw new IllegalStateException(refusal());
            } catch (SQLException | RuntimeException e) {
                connection.close();
                throw e;
            }
        });
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        return selected(() -> super.unwrap(type));
    }

    @Override
    public <R> R select(Supplier<R> work) {
        return Callbacks.callThrough("OrderDatabases.runOn", withKey, work);
    }

    @Override
    public <R> R write(Connection connection, Supplier<R> work) {
        if (!leadsHere(connection)) {
            throw new IllegalStateException(refusal());
        }
        return lend(connection, work);
    }

    /** Where the shop has declared no databases, another target is taken for a replica. */
    @Override
    public <R> R read(Connection connection, Supplier<R> work) {
        return name().isEmpty() || leadsHere(connection) ? lend(connection, work) : work.get();
    }

    private String refusal() {
        return name().map(
                        own -> "This call belongs on the database " + own
                                + ", and its connection leads to another. Set the routing key before the transaction begins, and with JPA set spring.jpa.open-in-view=false. If that name has a new address, take it out of OrderDatabases for a few seconds.")
                .orElse(
                        "This call is routed to a database where order-timeout does not run, so nothing would time out. Declare an OrderDatabases bean, or call it on the default database.");
    }

    /**
     * The default target may have been replaced, so that is looked up again before the answer is no. A declared database keeps its address:
     * the key of a tenant that was removed would fall back to another's.
     */
    private boolean leadsHere(Connection connection) {
        try {
            Address actual = Address.of(connection);
            if (name().isEmpty() && !actual.equals(address)) {
                lookUpAddress();
            }
            return actual.equals(address);
        } catch (SQLException e) {
            throw cannotRead(e);
        }
    }

    /** On a thread that has none of the caller's keys. */
    private void lookUpAddress() {
        SharedThreads threads = name().isEmpty() ? new SharedThreads("routing") : SharedThreads.forShopCode("routing");
        address = threads.call(() -> select(this::currentAddress));
    }

    private Address currentAddress() {
        try (Connection connection = super.getConnection()) {
            return Address.of(connection);
        } catch (SQLException e) {
            throw cannotRead(e);
        }
    }

    private <R> R selected(SqlCall<R> call) throws SQLException {
        try {
            return select(() -> {
                try {
                    return call.run();
                } catch (SQLException e) {
                    throw cannotRead(e);
                }
            });
        } catch (UncategorizedSQLException e) {
            throw requireNonNull(e.getSQLException());
        }
    }

    private static UncategorizedSQLException cannotRead(SQLException cause) {
        return new UncategorizedSQLException("Finding the database that a connection leads to", null, cause);
    }
}

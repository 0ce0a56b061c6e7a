package io.ordertimeout.adapter.persistence.standalone;

import io.ordertimeout.adapter.persistence.database.CannotOpenDatabaseException;
import io.ordertimeout.adapter.persistence.database.DatabaseAccess;
import io.ordertimeout.adapter.persistence.database.SqlFailures;
import io.ordertimeout.adapter.persistence.dialect.UnsupportedServerException;
import io.ordertimeout.application.loop.Loop;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The jar's database, behind a pool that nobody else uses. */
final class StandaloneDatabase implements DatabaseAccess {
    private static final Duration LOOK_FOR_FAILOVER_EVERY = Duration.ofSeconds(5);

    private final DatabaseSettings settings;
    private final @Nullable EmbeddedDurability embedded;
    private final FailoverDetector servers;
    private final ConnectionPool pool;
    private final DataSource dataSource;
    private final Loop failoverWatch = new Loop("failover-watch", this::followFailover);

    private StandaloneDatabase(DatabaseSettings settings) throws SQLException {
        this.settings = settings;
        DataSource connections = settings.connections();
        this.embedded = settings.isEmbedded() ? new EmbeddedDurability(connections) : null;
        this.servers = new FailoverDetector(
                embedded == null ? connections : embedded.reopeningConnections(), settings.driver());
        this.pool = new ConnectionPool(
                settings.poolConfig(), servers, new SqlFailures(settings.dialect())::isOutage, System::nanoTime);
        this.dataSource = durable(pool);
        servers.onChange(pool::renew);
        failoverWatch.start();
    }

    static StandaloneDatabase open(DatabaseSettings settings) {
        // Before the pool, whose session settings a server that is not supported may not even take.
        try (Connection first = settings.connections().getConnection()) {
            settings.dialect().checkServer(first);
            return new StandaloneDatabase(settings);
        } catch (SQLException | RuntimeException e) {
            throw new CannotOpenDatabaseException(
                    settings.toString(),
                    e instanceof UnsupportedServerException ? String.valueOf(e.getMessage()) : explain(settings, e));
        }
    }

    @Override
    public DataSource dataSource() {
        return dataSource;
    }

    @Override
    public DataSource maintenanceDataSource() {
        return durable(settings.maintenanceConnections());
    }

    @Override
    public String tablePrefix() {
        return settings.tablePrefix();
    }

    @Override
    public Pool pool() {
        return new Pool(
                embedded == null ? Pool.Kind.OWN : Pool.Kind.EMBEDDED,
                settings.pool().getMaximumPoolSize(),
                Duration.ofMillis(settings.pool().getConnectionTimeout()),
                () -> false);
    }

    @Override
    public String explain(Exception failure) {
        return explain(settings, failure);
    }

    @Override
    public String toString() {
        return settings.toString();
    }

    @Override
    public void close() {
        failoverWatch.close();
        pool.close();
        if (embedded != null) {
            embedded.close();
        }
    }

    private DataSource durable(DataSource connections) {
        return embedded == null ? connections : embedded.durable(connections);
    }

    /** Opens one connection, to see where the database's address leads now. */
    private Duration followFailover() {
        try {
            servers.getConnection().close();
        } catch (SQLException e) {
            // The pool's own connections may be sound, and they report it if they are not.
        }
        return LOOK_FOR_FAILOVER_EVERY;
    }

    private static String explain(DatabaseSettings settings, Exception cause) {
        SQLException sql = SqlFailures.sqlCause(cause);
        Optional<String> known = Optional.ofNullable(sql).flatMap(settings.driver()::explainFailureToConnect);
        if (known.isPresent()) {
            return known.get();
        }
        if (settings.isEmbedded()) {
            return SqlFailures.describe(cause)
                    + "\nCheck that order-timeout.data-dir is a folder that this user may write to.";
        }
        return reasonOfServer(settings, SqlFailures.describe(cause), sql)
                + "\nCheck spring.datasource.url, .username and .password, that the server is up, and that the URL names a schema in which this user may create, alter and drop tables.";
    }

    /** Drivers and servers quote the parts of a URL that they have misread, and those may hold the password. */
    private static String reasonOfServer(DatabaseSettings settings, String message, @Nullable SQLException sql) {
        String state = sql == null ? "" : Objects.requireNonNullElse(sql.getSQLState(), "");
        if (state.isEmpty() || message.contains("jdbc:") || message.contains("password=")) {
            return "the URL is not accepted";
        }
        if (state.startsWith(SqlFailures.ACCESS_DENIED)) {
            return message
                    + "\nIn YAML, put the password in quotes: without them 012345 is read as a number, and yes as true.";
        }
        if (settings.isPlain()) {
            return message;
        }
        return state.startsWith(SqlFailures.CONNECTION_FAILED)
                ? "the server cannot be reached"
                : "the URL is not accepted";
    }
}

package io.ordertimeout.benchmarks.environment;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.adapter.redis.testing.RedisServer;
import org.springframework.jdbc.core.JdbcTemplate;

/** The schema and the Redis of one contender. Closing empties both, so that none pays for an earlier one. */
public final class TrialStorage implements AutoCloseable {
    private final DatabaseServer database;
    private final int contendersPort;
    private final RedisServer redis;
    private final String schema;
    private final HikariDataSource direct;

    /** What is timed connects to {@code contendersPort}, which may be a slow way to the database. */
    TrialStorage(DatabaseServer database, int contendersPort, RedisServer redis) {
        this.database = database;
        this.contendersPort = contendersPort;
        this.redis = redis;
        this.schema = database.newSchema();
        this.direct = pool(directUrl(), 1);
    }

    public DatabaseProduct product() {
        return database.product();
    }

    /** For the jar, which uses Connector/J on MariaDB too, and sets the driver's options itself. */
    public String productUrl() {
        return database.url(schema, contendersPort);
    }

    /** For the bare baselines: the jar's driver, tuned. */
    public String bareUrl() {
        return productUrl()
                + (isPostgreSql()
                        ? "?reWriteBatchedInserts=true"
                        : "?rewriteBatchedStatements=true&useLocalSessionState=true&cachePrepStmts=true");
    }

    public String shopUrl() {
        return withOwnDriver(productUrl());
    }

    /** For setting up and checking, with no added delay. */
    public String directUrl() {
        return withOwnDriver(database.url(schema));
    }

    public DatabaseSettings settings() {
        return database.settings(schema);
    }

    /** A column type for ids that compares bytes, as the product's does. */
    public String idType() {
        return isPostgreSql() ? "VARCHAR(64) COLLATE \"C\"" : "VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin";
    }

    public RedisServer redis() {
        return redis;
    }

    public JdbcTemplate sql() {
        return new JdbcTemplate(direct);
    }

    public long count(String query) {
        return requireNonNull(sql().queryForObject(query, Long.class));
    }

    /** All that the database server has logged since the run began. */
    String serverLog() {
        return database.process().log();
    }

    public static HikariDataSource pool(String url, int size) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setUsername(DatabaseServer.USER);
        pool.setPassword(DatabaseServer.PASSWORD);
        pool.setMaximumPoolSize(size);
        pool.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        return pool;
    }

    @Override
    public void close() {
        direct.close();
        redis.run("FLUSHALL");
        redis.run("CONFIG", "SET", "notify-keyspace-events", "");
        database.execute("", "DROP DATABASE " + schema + (isPostgreSql() ? " WITH (FORCE)" : ""));
    }

    public boolean isPostgreSql() {
        return product() == DatabaseProduct.POSTGRESQL;
    }

    /** Through Connector/J, db-scheduler and Quartz lose fractions of a second on MariaDB. */
    private String withOwnDriver(String url) {
        return switch (product()) {
            case MARIADB -> url.replace("jdbc:mysql:", "jdbc:mariadb:");
            case MYSQL -> url + "?rewriteBatchedStatements=true";
            case POSTGRESQL -> url;
        };
    }
}

package io.ordertimeout.benchmarks.environment;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.adapter.persistence.testing.MariaDbServer;
import io.ordertimeout.adapter.redis.testing.RedisServer;
import io.ordertimeout.tcpproxy.TcpProxy;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One database server and one Redis for a whole run. Their files go under the working folder, which scripts/bench deletes. */
public final class Servers implements AutoCloseable {
    private final DatabaseServer database;
    private final @Nullable TcpProxy slowNetwork;
    private final RedisServer redis = RedisServer.start();

    public Servers(DatabaseProduct product, Duration roundTrip) {
        database = start(product);
        slowNetwork = roundTrip.isZero() ? null : TcpProxy.to(database.port());
        if (slowNetwork != null) {
            slowNetwork.delay(roundTrip.dividedBy(2));
        }
    }

    /** An empty schema and an empty Redis. There is one Redis, so a user of it must be closed before the next is opened. */
    public TrialStorage newStorage() {
        return new TrialStorage(database, slowNetwork == null ? database.port() : slowNetwork.port(), redis);
    }

    public List<String> databaseOptions() {
        return options(database.product());
    }

    @Override
    public void close() {
        if (slowNetwork != null) {
            slowNetwork.close();
        }
        redis.close();
        database.close();
    }

    /** Each flushes one log on each commit, and has buffers that hold all the data. */
    private static List<String> options(DatabaseProduct product) {
        return switch (product) {
            case MARIADB ->
                List.of(
                        "--innodb-flush-log-at-trx-commit=1",
                        "--innodb-buffer-pool-size=2G",
                        "--innodb-log-file-size=1G");
            case MYSQL ->
                List.of(
                        "innodb_flush_log_at_trx_commit=1",
                        "sync_binlog=0",
                        "innodb_buffer_pool_size=2147483648",
                        "innodb_redo_log_capacity=1073741824");
            case POSTGRESQL ->
                List.of("synchronous_commit=on", "shared_buffers='2GB'", "max_wal_size='4GB'", "random_page_cost=1.1");
        };
    }

    private static DatabaseServer start(DatabaseProduct product) {
        if (product == DatabaseProduct.MARIADB) {
            return MariaDbServer.start(options(product).toArray(String[]::new));
        }
        DatabaseServer server = product.start();
        if (product == DatabaseProduct.MYSQL) {
            options(product).forEach(option -> server.execute("", "SET GLOBAL " + option));
        } else {
            options(product).forEach(option -> server.execute("", "ALTER SYSTEM SET " + option));
            server.close();
            server.restart();
        }
        return server;
    }
}

package io.ordertimeout.compare.shop;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.ordertimeout.adapter.persistence.database.DatabaseAccess;
import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.compare.measure.Contender.CancellationListener;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** What a Spring shop has before it thinks about timeouts: a pool, a transaction manager and its tables. */
public final class Shop implements AutoCloseable {
    /** Spring Boot's default. */
    public static final int POOL_SIZE = 10;

    private static final int TRIES = 3;

    private final HikariDataSource pool;
    private final PlatformTransactionManager transactionManager;
    private final TransactionTemplate transactions;
    private final ShopOrders orders;
    private final String tablePrefix;
    private final Clock clock;

    Shop(DatabaseSettings database, DataSource connections, Clock clock) {
        this.pool = newPool(connections);
        this.transactionManager = new JdbcTransactionManager(pool);
        this.transactions = new TransactionTemplate(transactionManager);
        this.orders = new ShopOrders(new JdbcTemplate(pool), database, clock);
        this.tablePrefix = database.tablePrefix();
        this.clock = clock;
    }

    public ShopOrders orders() {
        return orders;
    }

    public PlatformTransactionManager transactionManager() {
        return transactionManager;
    }

    /** No setting renames the starter's tables, and the user's database may hold the real ones. */
    public DatabaseAccess prefixedTables() {
        return DatabaseAccess.shared(pool, tablePrefix);
    }

    public Clock clock() {
        return clock;
    }

    /** Workers that tell the listener of each order that they cancel, once that is committed. */
    public CancelWorkers newWorkers(int count, String firedBy, CancellationListener listener) {
        return new CancelWorkers(count, ids -> {
            List<String> cancelled = commitCancellation(ids);
            Instant now = clock.instant();
            cancelled.forEach(id -> listener.cancelled(id, firedBy, now));
        });
    }

    /** Cancels in a transaction of its own, and returns the orders that were still open. */
    List<String> commitCancellation(List<String> ids) {
        return inTransaction(() -> orders.cancel(ids));
    }

    /** Repeats a transaction that lost a deadlock, as a shop must. */
    <R> R inTransaction(Supplier<R> work) {
        for (int tries = 1; ; tries++) {
            try {
                return requireNonNull(transactions.execute(status -> work.get()));
            } catch (ConcurrencyFailureException e) {
                if (tries == TRIES) {
                    throw e;
                }
            }
        }
    }

    @Override
    public void close() {
        pool.close();
    }

    private static HikariDataSource newPool(DataSource connections) {
        HikariConfig config = new HikariConfig();
        config.setDataSource(connections);
        config.setMaximumPoolSize(POOL_SIZE);
        config.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        return new HikariDataSource(config);
    }
}

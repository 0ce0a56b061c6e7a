package io.ordertimeout.adapter.persistence.database;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.adapter.persistence.dialect.Dialect;
import io.ordertimeout.adapter.persistence.dialect.TransactionLimits;
import io.ordertimeout.adapter.persistence.dialect.UnsupportedServerException;
import io.ordertimeout.domain.change.StoreUnavailableException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Runs the stores' statements. Where they run depends on the connection that Spring has bound to the thread:
 *
 * <ul>
 *   <li>The shop's, in a call or a handler. The statements join its transaction and leave the commit to it. A failure is Spring's {@code DataAccessException}, and is never retried: a deadlock has undone the shop's own writes too.
 *   <li>None. They wait for the {@link ConnectionBudget}, and a write begins a transaction, which is retried after a deadlock. An outage becomes a {@link StoreUnavailableException}.
 *   <li>That of a transaction which this class has begun. They are part of it, and are retried with it.
 * </ul>
 */
public final class Database implements AutoCloseable {
    private static final int TRIES = 5;

    /** No caller waits for a background job, so it may queue for long before it fails. */
    private static final Duration LONGEST_BACKGROUND_WAIT = Duration.ofSeconds(30);

    private final DatabaseAccess access;
    private final DatabaseAccess.Pool pool;
    private final DataSource dataSource;
    private final Dialect dialect;
    private final String product;
    private final EngineTransactionManager transactions;
    private final MapperFactory mappers;
    private final SqlFailures failures;
    private final ConnectionBudget budget;
    private final OutageTracker outages;

    /**
     * Updates that wait for a lock may take a fifth of the pool, and so may inserts, which wait for the lock on a taken key. So
     * however many callers queue behind a frozen instance's rows, the background work still gets connections.
     */
    private final Bulkhead waitingUpdates;

    private final Bulkhead inserts;

    private Database(DatabaseAccess access, Connection first) throws SQLException {
        this.access = access;
        this.pool = access.pool();
        this.dataSource = access.dataSource();
        this.dialect = Dialect.ofProduct(first.getMetaData().getDatabaseProductName());
        this.product = dialect.checkServer(first);
        boolean shared = pool.kind() == DatabaseAccess.Pool.Kind.SHARED;
        // The jar's own connections have such limits from the start.
        TransactionLimits limits = shared
                ? dialect.transactionLimits(new JdbcTemplate(new SingleConnectionDataSource(first, true)))
                : TransactionLimits.NONE;
        this.transactions = new EngineTransactionManager(dataSource, limits, first);

        this.failures = new SqlFailures(dialect);
        this.mappers = new MapperFactory(this, new MyBatisConfiguration(access, dialect), failures);
        this.budget = new ConnectionBudget(shared ? Math.max(1, pool.size() / 2) : Integer.MAX_VALUE, System::nanoTime);
        this.outages = new OutageTracker(
                pool.kind() == DatabaseAccess.Pool.Kind.EMBEDDED,
                pool.longestWait(),
                () -> pool.isExhausted().getAsBoolean() || budget.isHeldBySlowWork(),
                System::nanoTime);
        this.waitingUpdates = new Bulkhead(fifthOfPool());
        this.inserts = new Bulkhead(fifthOfPool());
    }

    /** Takes the access over, and closes it with itself. Makes no table. Throws {@link CannotOpenDatabaseException} if it cannot connect. */
    public static Database open(DatabaseAccess access) {
        try (Connection first = access.dataSource().getConnection()) {
            return new Database(access, first);
        } catch (SQLException | RuntimeException e) {
            access.close();
            throw new CannotOpenDatabaseException(
                    access.toString(),
                    e instanceof UnsupportedServerException ? String.valueOf(e.getMessage()) : access.explain(e));
        }
    }

    /** Make all mappers before any is used: an older MyBatis, which a shop may bring, cannot add one meanwhile. */
    public <M> M mapper(Class<M> type) {
        return mappers.create(type);
    }

    public Dialect dialect() {
        return dialect;
    }

    public String tablePrefix() {
        return access.tablePrefix();
    }

    /** Such as {@code MariaDB 10.11.6}. */
    public String product() {
        return product;
    }

    public OutageTracker outages() {
        return outages;
    }

    public ConnectionBudget budget() {
        return budget;
    }

    /** Whether this thread's statements join a transaction of the shop's, whose isolation and snapshot are not ours to choose. */
    public boolean isJoined() {
        return isBound() && !transactions.isActive();
    }

    /** Whether locking an id that no row has would keep other transactions from inserting its neighbours. */
    public boolean locksGaps() {
        return isJoined() && dialect.lockRowWithKey().isPresent();
    }

    /** Ends a SELECT of rows that are known to exist, so that it sees them even if the shop's snapshot is older. */
    public String latestRows() {
        return isJoined() ? dialect.latestRows() : "";
    }

    /** Runs several queries on one connection. A single one needs only its mapper. The work must not write, which would take a second connection. */
    public <R> R read(Supplier<R> work) {
        if (mappers.hasConnection()) {
            return work.get();
        }
        return isBound() ? onBoundConnection(work) : budget.runQuick(() -> retrying(() -> readAlone(work)));
    }

    /** Inside a transaction that this class has begun, a second read of the type gives the first one's result. */
    public <R> R readOncePerTransaction(Class<R> type, Supplier<R> work) {
        return transactions.once(type, work);
    }

    /** One transaction, durable on return. The work may run more than once. */
    public <R> R write(Supplier<R> work) {
        return isBound() ? onBoundConnection(work) : budget.runQuick(() -> inNewTransaction(work));
    }

    public void writeWithoutResult(Runnable work) {
        write(() -> {
            work.run();
            return true;
        });
    }

    /**
     * For a single statement, which commits by itself. On a shop's pool that saves the statements that begin and end a transaction, and no
     * frozen instance can keep its lock.
     */
    <R> R writeOneStatement(Supplier<R> work) {
        if (isBound() || pool.kind() == DatabaseAccess.Pool.Kind.EMBEDDED) {
            return write(work);
        }
        R result = read(work);
        outages.committed();
        return result;
    }

    /** The same as {@link #write(Supplier)} for a background job, which has at most so many transactions open however many threads it has. */
    public <R> R write(Bulkhead job, Supplier<R> work) {
        return isBound() ? onBoundConnection(work) : job.run(() -> write(work));
    }

    /** Inside a transaction that this class has begun, has the action run after its commit. In the shop's it runs now. */
    public void afterOwnCommit(Runnable action) {
        transactions.afterCommit(action);
    }

    /** Admits a fifth of the pool. Where transactions take turns it admits one, so that a call waits for just one of each job's. */
    public Bulkhead newJobBulkhead() {
        return new Bulkhead(
                pool.kind() == DatabaseAccess.Pool.Kind.EMBEDDED ? 1 : fifthOfPool(), LONGEST_BACKGROUND_WAIT);
    }

    /** A write that may wait for the locks on rows. */
    public <R> R writeWaitingForLocks(Supplier<R> work) {
        return isBound()
                ? onBoundConnection(work)
                : waitingUpdates.run(() -> budget.runSlow("waiting for locks", () -> inNewTransaction(work)));
    }

    /**
     * Runs an insert of one row, and says whether its key was free. The statement ends with {@code ${if_absent}}.
     *
     * @param insert says whether it has inserted all that it was given
     */
    public boolean insertIfAbsent(BooleanSupplier insert) {
        try {
            return write(inserts, () -> {
                if (!insert.getAsBoolean()) {
                    throw new DuplicateKeyException("A key is taken");
                }
                return true;
            });
        } catch (DuplicateKeyException e) {
            return false;
        }
    }

    /** The same for several rows. If one key was taken, nothing is inserted, and the shop's own writes stay. */
    public boolean insertAllIfAbsent(BooleanSupplier insert) {
        if (!isBound()) {
            return insertIfAbsent(insert);
        }
        Connection connection = ((ConnectionHolder)
                        requireNonNull(TransactionSynchronizationManager.getResource(dataSource)))
                .getConnection();
        try {
            // ShardingSphere makes up names that MySQL sometimes reads as numbers.
            Savepoint before = connection.setSavepoint("order_timeout_insert");
            boolean inserted = insertIfAbsent(insert);
            if (!inserted) {
                connection.rollback(before);
            }
            connection.releaseSavepoint(before);
            return inserted;
        } catch (SQLException e) {
            throw failures.translate(e);
        }
    }

    public MaintenanceConnection openMaintenanceConnection() {
        try {
            return new MaintenanceConnection(access.maintenanceDataSource().getConnection(), mappers);
        } catch (SQLException e) {
            throw cannotOpen(e);
        }
    }

    /** The reason ends with its cure. */
    public CannotOpenDatabaseException cannotOpen(String reason) {
        return new CannotOpenDatabaseException(access.toString(), reason);
    }

    public CannotOpenDatabaseException cannotOpen(Exception failure) {
        return cannotOpen(access.explain(failure));
    }

    @Override
    public String toString() {
        return access.toString();
    }

    @Override
    public void close() {
        access.close();
    }

    private int fifthOfPool() {
        return Math.max(1, pool.size() / 5);
    }

    private boolean isBound() {
        return TransactionSynchronizationManager.hasResource(dataSource);
    }

    private <R> R onBoundConnection(Supplier<R> work) {
        Connection connection = DataSourceUtils.getConnection(dataSource);
        try {
            return mappers.on(connection, work);
        } finally {
            DataSourceUtils.releaseConnection(connection, dataSource);
        }
    }

    private <R> R readAlone(Supplier<R> work) {
        try (Connection connection = dataSource.getConnection()) {
            R result = mappers.on(connection, work);
            if (!connection.getAutoCommit()) {
                connection.commit();
            }
            return result;
        } catch (SQLException e) {
            throw failures.translate(e);
        }
    }

    private <R> R inNewTransaction(Supplier<R> work) {
        R result = retrying(() -> {
            try {
                return transactions.run(() -> onBoundConnection(work));
            } catch (TransactionException e) {
                throw e.getCause() instanceof StoreUnavailableException busy ? busy : failures.translate(e);
            }
        });
        outages.committed();
        return result;
    }

    private <R> R retrying(Supplier<R> work) {
        long began = System.nanoTime();
        for (int tries = 1; ; tries++) {
            try {
                return work.get();
            } catch (DataAccessException e) {
                if (!SqlFailures.isDeadlock(e) || tries == TRIES) {
                    throw failures.reasonOf(e)
                            .<RuntimeException>map(reason -> outages.failed(reason, e, began))
                            .orElse(e);
                }
            }
        }
    }
}

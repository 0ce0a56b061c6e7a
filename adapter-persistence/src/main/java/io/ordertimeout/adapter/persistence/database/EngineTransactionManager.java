package io.ordertimeout.adapter.persistence.database;

import io.ordertimeout.adapter.persistence.dialect.TransactionLimits;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.JdbcTransactionObjectSupport;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.DefaultTransactionDefinition;

/**
 * Runs the transactions that the engine begins itself. It is a plain JDBC manager even where the shop's is JPA's, so that they cost
 * no entity manager and flush nothing of the shop's. They run at READ COMMITTED: at MySQL's usual REPEATABLE READ they would lock
 * the gaps that checkouts insert into.
 */
final class EngineTransactionManager extends DataSourceTransactionManager {
    private record Scope(List<Runnable> afterCommit, Map<Class<?>, Object> reads) {}

    private final DefaultTransactionDefinition definition = new DefaultTransactionDefinition();
    private final transient TransactionLimits limits;

    @SuppressWarnings("ThreadLocalUsage") // Two engines in one JVM must not see each other's transactions.
    private final transient ThreadLocal<@Nullable Scope> current = new ThreadLocal<>();

    /** The sample shows the isolation of the pool's connections, so that no round trip sets what is set already. */
    EngineTransactionManager(DataSource dataSource, TransactionLimits limits, Connection sample) throws SQLException {
        super(dataSource);
        setTransactionSynchronization(SYNCHRONIZATION_NEVER);
        this.limits = limits;
        if (sample.getTransactionIsolation() != Connection.TRANSACTION_READ_COMMITTED) {
            definition.setIsolationLevel(TransactionDefinition.ISOLATION_READ_COMMITTED);
        }
    }

    /** Whether this thread is inside {@link #run}. */
    boolean isActive() {
        return current.get() != null;
    }

    /** Outside {@link #run}, the action runs now. */
    void afterCommit(Runnable action) {
        Scope scope = current.get();
        if (scope == null) {
            action.run();
        } else {
            scope.afterCommit().add(action);
        }
    }

    /** Inside {@link #run}, only the first value of a type is read. */
    <R> R once(Class<R> type, Supplier<R> read) {
        Scope scope = current.get();
        return scope == null ? read.get() : type.cast(scope.reads().computeIfAbsent(type, first -> read.get()));
    }

    /** Unlike {@code TransactionTemplate}, it throws the work's failure even if the rollback fails too, as it does in an outage. */
    <R> R run(Supplier<R> work) {
        TransactionStatus transaction = getTransaction(definition);
        R result;
        Scope scope = new Scope(new ArrayList<>(), new HashMap<>());
        current.set(scope);
        try {
            result = work.get();
        } catch (RuntimeException | Error failure) {
            try {
                rollback(transaction);
            } catch (RuntimeException broken) {
                failure.addSuppressed(broken);
            }
            throw failure;
        } finally {
            current.remove();
        }
        commit(transaction);
        scope.afterCommit().forEach(Runnable::run);
        return result;
    }

    @Override
    protected void prepareTransactionalConnection(Connection connection, TransactionDefinition transaction)
            throws SQLException {
        execute(connection, limits.set());
    }

    @Override
    protected void doCleanupAfterCompletion(Object transaction) {
        try {
            execute(
                    ((JdbcTransactionObjectSupport) transaction)
                            .getConnectionHolder()
                            .getConnection(),
                    limits.reset());
        } catch (SQLException e) {
            // The connection is broken, so no pool lends it again.
        } finally {
            super.doCleanupAfterCompletion(transaction);
        }
    }

    private static void execute(Connection connection, @Nullable String sql) throws SQLException {
        if (sql != null) {
            try (Statement statement = connection.createStatement()) {
                statement.execute(sql);
            }
        }
    }
}

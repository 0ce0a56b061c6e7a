package io.ordertimeout.spring.transaction;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.transaction.support.TransactionTemplate;

/** The transaction of one call to handlers, from the shop's own manager, which another thread can end if its work never returns. */
public final class HandlerTransaction {

    /** Work that has been interrupted gets this long to roll back by itself, which keeps its connection usable. */
    private static final Duration TIME_TO_END = Duration.ofSeconds(1);

    /** The SQLSTATEs of a deadlock: the standard's, and PostgreSQL's. */
    private static final Set<String> DEADLOCK = Set.of("40001", "40P01");

    private final TransactionTemplate template;
    private final DataSource dataSource;
    private final DatabaseRoute route;
    private final CountDownLatch ended = new CountDownLatch(1);

    /** Null unless the work is running. Before and after, the connection may be somebody else's. */
    private @Nullable Connection connection;

    private boolean aborted;

    HandlerTransaction(TransactionTemplate template, DataSource dataSource, DatabaseRoute route) {
        this.route = route;
        this.template = template;
        this.dataSource = dataSource;
    }

    /** Whether the database ended the transaction in favour of another, however the shop's libraries have wrapped that. */
    public static boolean isDeadlock(Throwable failure) {
        return NestedExceptionUtils.getMostSpecificCause(failure) instanceof SQLException sql
                && DEADLOCK.contains(String.valueOf(sql.getSQLState()));
    }

    /** Commits if the work returns true, and else rolls back. Call it once. */
    public boolean commitIf(BooleanSupplier work) {
        try {
            return requireNonNull(template.execute(status -> {
                Connection own = DataSourceUtils.getConnection(dataSource);
                try {
                    setConnection(own);
                    boolean commits = route.write(own, work::getAsBoolean);
                    if (!commits) {
                        status.setRollbackOnly();
                    }
                    return commits;
                } finally {
                    DataSourceUtils.releaseConnection(own, dataSource);
                    setConnection(null);
                }
            }));
        } finally {
            ended.countDown();
        }
    }

    /** Makes sure that it commits nothing from now on, frees its locks, and gives its place in the pool back. */
    public void abort() {
        try {
            if (ended.await(TIME_TO_END.toMillis(), TimeUnit.MILLISECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        dropConnection();
    }

    private synchronized void dropConnection() {
        aborted = true;
        try (Connection running = connection) {
            if (running != null) {
                abortIfSupported(running);
                // H2 ignores the abort, and ShardingSphere has none. On any other database this fails, which tells the
                // pool not to lend it again.
                running.rollback();
            }
        } catch (SQLException expected) {
            // The server rolls back when the connection ends.
        }
    }

    private static void abortIfSupported(Connection connection) throws SQLException {
        try {
            connection.abort(Runnable::run);
        } catch (SQLFeatureNotSupportedException e) {
            // The rollback then waits for a running statement, which the transaction's timeout ends.
        }
    }

    private synchronized void setConnection(@Nullable Connection current) {
        if (aborted) {
            throw new IllegalStateException("The transaction was given up at its timeout");
        }
        connection = current;
    }
}

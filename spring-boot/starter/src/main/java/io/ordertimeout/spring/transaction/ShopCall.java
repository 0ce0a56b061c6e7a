package io.ordertimeout.spring.transaction;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.transaction.support.TransactionSynchronization;

/** One call's part in the shop's transaction: the connection, and what must follow the commit. {@link ShopTransactions} has the cases. */
final class ShopCall implements TransactionSynchronization {

    private static final Logger LOG = LoggerFactory.getLogger(ShopCall.class);

    private final Connection connection;
    private final BoundTransaction transaction;
    private final List<Runnable> afterCommit = new ArrayList<>();

    /** Stays false for a call from the application's own {@code afterCommit} callback, which comes after {@code beforeCompletion}. */
    private boolean joinedBeforeCommit;

    private boolean callerSucceeded;
    private boolean failed;

    ShopCall(Connection connection, BoundTransaction transaction) {
        this.transaction = transaction;
        this.connection = connection;
    }

    void runAfterCommit(Runnable action) {
        afterCommit.add(action);
    }

    void markFailed() {
        failed = true;
    }

    boolean commitsEachStatement() {
        try {
            return connection.getAutoCommit();
        } catch (SQLException e) {
            throw new UncategorizedSQLException("Reading the connection's state", null, e);
        }
    }

    /** Runs the work as a transaction of its own on the connection, which no manager will commit again. */
    <R> R commitAlone(Supplier<R> work) {
        R result;
        try {
            boolean hadAutoCommit = connection.getAutoCommit();
            connection.setAutoCommit(false);
            if (connection.isReadOnly()) {
                // Left from the transaction that has ended. Its manager would undo it only after the listeners.
                connection.rollback();
                connection.setReadOnly(false);
            }
            try {
                result = work.get();
                connection.commit();
            } catch (SQLException | RuntimeException | Error e) {
                // It is undone here, which leaves nothing for afterCompletion.
                failed = false;
                afterCommit.clear();
                throw e;
            } finally {
                connection.rollback();
                connection.setAutoCommit(hadAutoCommit);
            }
        } catch (SQLException e) {
            throw new UncategorizedSQLException("Committing a call that was made after its transaction", null, e);
        }
        afterCommit.forEach(Runnable::run);
        afterCommit.clear();
        return result;
    }

    /** One that has failed goes first, so that no other call's commit keeps half of it. */
    @Override
    public int getOrder() {
        return failed ? HIGHEST_PRECEDENCE : LOWEST_PRECEDENCE;
    }

    @Override
    public void beforeCompletion() {
        joinedBeforeCommit = true;
    }

    @Override
    public void afterCommit() {
        callerSucceeded = true;
    }

    /** The actions run here, since Spring skips {@code afterCommit} when an earlier callback throws. */
    @Override
    public void afterCompletion(int status) {
        if (failed) {
            if (!joinedBeforeCommit && transaction.ownsCallback()) {
                rollBack();
            }
            return;
        }
        // A @Transactional method that a @TransactionalEventListener calls joins the transaction that has ended.
        // Spring then commits nothing, and reports an unknown status.
        boolean succeeded = status == STATUS_COMMITTED || (status == STATUS_UNKNOWN && callerSucceeded);
        if (!succeeded) {
            return;
        }
        if (status == STATUS_COMMITTED && joinedBeforeCommit) {
            afterCommit.forEach(Runnable::run);
        } else if (transaction.ownsCallback()) {
            commitAlone(() -> true);
        } else if (!transaction.reportsEnds()) {
            LOG.warn(
                    "A call after a commit, inside the transactions of two managers, is left to the outer one or to the pool's auto-commit. Before Spring Boot 3.2, make it in a REQUIRES_NEW service.");
        }
    }

    /** Spring would not, since its transaction had ended before the call. Restoring auto-commit would then commit half of an inline handler. */
    private void rollBack() {
        try {
            connection.rollback();
        } catch (SQLException e) {
            throw new UncategorizedSQLException("Rolling back a call that was made after its transaction", null, e);
        }
    }
}

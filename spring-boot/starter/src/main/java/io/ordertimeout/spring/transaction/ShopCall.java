package io.ordertimeout.spring.transaction;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.transaction.support.TransactionSynchronization;

/** One call's part in the shop's transaction: the connection, and what must follow the commit. {@link ShopTransactions} has the cases. */
final class ShopCall implements TransactionSynchronization {

    private final Connection connection;
    private final BooleanSupplier isOnlyTransaction;
    private final List<Runnable> afterCommit = new ArrayList<>();

    /** Stays false for a call from the application's own {@code afterCommit} callback, which comes after {@code beforeCompletion}. */
    private boolean joinedBeforeCommit;

    private boolean callerSucceeded;
    private boolean failed;

    ShopCall(Connection connection, BooleanSupplier isOnlyTransaction) {
        this.isOnlyTransaction = isOnlyTransaction;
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
            } finally {
                connection.rollback();
                connection.setAutoCommit(hadAutoCommit);
            }
        } catch (SQLException e) {
            throw new UncategorizedSQLException("Committing a call that was made after its transaction", null, e);
        }
        afterCommit.forEach(Runnable::run);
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
            if (!joinedBeforeCommit && isOnlyTransaction.getAsBoolean()) {
                rollBack();
            }
            return;
        }
        // A @Transactional method that a @TransactionalEventListener calls joins the transaction that has ended.
        // Spring then commits nothing, and reports an unknown status.
        boolean succeeded = status == STATUS_COMMITTED || (status == STATUS_UNKNOWN && callerSucceeded);
        if (!succeeded || afterCommit.isEmpty()) {
            return;
        }
        if (status == STATUS_COMMITTED && joinedBeforeCommit) {
            afterCommit.forEach(Runnable::run);
        } else if (isOnlyTransaction.getAsBoolean()) {
            // Otherwise the status may be another manager's, while ours is still open and must not be committed.
            commitAlone(() -> true);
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

package io.ordertimeout.adapter.persistence.transaction;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.transaction.IllegalTransactionStateException;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.ResourceHolderSupport;
import org.springframework.transaction.support.ResourceTransactionManager;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Runs work in the transactions of an application's own manager. While such work runs, the stores use that
 * transaction's connection and no other: a second one could deadlock a small pool.
 */
public final class ApplicationTransactions {

    private final PlatformTransactionManager manager;
    private final DataSource dataSource;

    @SuppressWarnings("ThreadLocalUsage") // Two application contexts in one JVM must not see each other's transactions.
    private final ThreadLocal<@Nullable JoinedTransaction> joined = new ThreadLocal<>();

    /** The manager must be one whose transactions run on this data source. */
    public ApplicationTransactions(PlatformTransactionManager manager, DataSource dataSource) {
        this.manager = manager;
        this.dataSource = dataSource;
    }

    public PlatformTransactionManager manager() {
        return manager;
    }

    public DataSource dataSource() {
        return dataSource;
    }

    /** Whether this thread's work must go through {@link #write} or {@link #read}, to use the connection that it holds. */
    public boolean holdsConnection() {
        return isActive() || hasJustEnded();
    }

    /** Joins the caller's transaction, or makes one. Throws where the work could not commit together with the caller's. */
    public <R> R write(Supplier<R> work) {
        if (hasJustEnded()) {
            // The manager would commit nothing more on that connection, and asking for a second could deadlock the
            // pool.
            return onBoundConnection(current -> current.commitAlone(() -> within(current, work)));
        }
        if (!isActive()) {
            return run(template(TransactionDefinition.PROPAGATION_REQUIRES_NEW), work);
        }
        if (TransactionSynchronizationManager.isCurrentTransactionReadOnly()) {
            throw new IllegalTransactionStateException(
                    "order-timeout cannot write in a read-only transaction. Take readOnly = true off the calling method.");
        }
        try {
            return run(template(TransactionDefinition.PROPAGATION_MANDATORY), work);
        } catch (IllegalTransactionStateException ofAnotherManager) {
            throw cannotJoin();
        }
    }

    /** Joins the caller's transaction where there is one, so that the work sees what the caller has written. */
    public <R> R read(Supplier<R> work) {
        if (hasJustEnded()) {
            return onBoundConnection(current -> within(current, work));
        }
        return requireNonNull(
                template(TransactionDefinition.PROPAGATION_REQUIRED).execute(status -> join(work)));
    }

    /** Prepares a new transaction, whose statements fail once the timeout is over. */
    public AbortableTransaction prepare(Duration timeout) {
        TransactionTemplate template = template(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
        template.setTimeout(Math.toIntExact(timeout.plusMillis(999).toSeconds()));
        return new AbortableTransaction(template, dataSource);
    }

    /** Has the action run after the joined transaction has committed, and never if it rolls back. Without one it runs now. */
    public void afterCommit(Runnable action) {
        JoinedTransaction current = joined.get();
        if (current == null) {
            action.run();
        } else {
            current.runAfterCommit(action);
        }
    }

    /** Null unless this thread is inside {@link #write} or {@link #read}. */
    public @Nullable Connection joinedConnection() {
        JoinedTransaction current = joined.get();
        return current == null ? null : current.connection();
    }

    private boolean isActive() {
        return TransactionSynchronizationManager.isActualTransactionActive()
                && TransactionSynchronizationManager.isSynchronizationActive();
    }

    /** As in a {@code @TransactionalEventListener}: the transaction is over, but this thread still holds its connection. */
    private boolean hasJustEnded() {
        return !TransactionSynchronizationManager.isSynchronizationActive()
                && TransactionSynchronizationManager.hasResource(dataSource)
                && isOnlyTransaction();
    }

    /** Where another manager has one on this thread too, a listener may be that one's, while ours is still open. */
    private boolean isOnlyTransaction() {
        Object connection = TransactionSynchronizationManager.getResource(dataSource);
        Object session = manager instanceof ResourceTransactionManager own
                ? TransactionSynchronizationManager.getResource(own.getResourceFactory())
                : null;
        return TransactionSynchronizationManager.getResourceMap().values().stream()
                .filter(bound -> !bound.equals(connection) && !bound.equals(session))
                .noneMatch(bound ->
                        bound instanceof ResourceHolderSupport holder && holder.isSynchronizedWithTransaction());
    }

    private <R> R run(TransactionTemplate template, Supplier<R> work) {
        return requireNonNull(template.execute(status -> join(() -> {
            if (requireNonNull(joined.get()).commitsEachStatement()) {
                throw cannotJoin();
            }
            return work.get();
        })));
    }

    private <R> R join(Supplier<R> work) {
        return onBoundConnection(current -> {
            TransactionSynchronizationManager.registerSynchronization(current);
            return within(current, work);
        });
    }

    private <R> R onBoundConnection(Function<JoinedTransaction, R> work) {
        Connection connection = DataSourceUtils.getConnection(dataSource);
        try {
            return work.apply(new JoinedTransaction(connection, this::isOnlyTransaction));
        } finally {
            DataSourceUtils.releaseConnection(connection, dataSource);
        }
    }

    private <R> R within(JoinedTransaction current, Supplier<R> work) {
        joined.set(current);
        try {
            return work.get();
        } finally {
            joined.remove();
        }
    }

    private TransactionTemplate template(int propagation) {
        TransactionTemplate template = new TransactionTemplate(manager);
        template.setPropagationBehavior(propagation);
        return template;
    }

    private static IllegalTransactionStateException cannotJoin() {
        return new IllegalTransactionStateException(
                "order-timeout cannot join this transaction: it is on another DataSource, or has committed already."
                        + " Call it in a transaction on the DataSource that holds the order_timeout_ tables, or name another manager in order-timeout.transaction-manager.");
    }
}

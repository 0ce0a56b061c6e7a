package io.ordertimeout.spring.transaction;

import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.ConfigurableTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;
import org.springframework.transaction.support.ResourceHolderSupport;
import org.springframework.transaction.support.ResourceTransactionManager;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.ClassUtils;

/**
 * The transaction that the shop's manager has bound to this thread. It stays bound while its callbacks and listeners run, and Spring's
 * thread state does not show that it is over, nor whose callbacks they are. So the manager is asked to report its ends.
 */
record BoundTransaction(PlatformTransactionManager manager, DataSource dataSource) {

    /** From Spring 6.1 on. */
    private static final boolean HAS_LISTENERS = ClassUtils.isPresent(
            "org.springframework.transaction.TransactionExecutionListener", BoundTransaction.class.getClassLoader());

    /** The key of a resource that is bound from a transaction's end to its last callback. */
    private record Ended(@Nullable Object connectionHolder) {
        static Ended on(DataSource dataSource) {
            return new Ended(TransactionSynchronizationManager.getResource(dataSource));
        }
    }

    BoundTransaction {
        if (HAS_LISTENERS) {
            new EndListener(dataSource).addTo(manager);
        }
    }

    boolean reportsEnds() {
        return HAS_LISTENERS && EndListener.fits(manager);
    }

    /** Whether the manager has reported its commit or rollback. */
    boolean hasEnded() {
        return TransactionSynchronizationManager.hasResource(Ended.on(dataSource));
    }

    /**
     * Whether the callback that runs is this transaction's, and not another manager's while this one is still open. Where no end is
     * reported, it guesses from whether another manager has bound anything.
     */
    boolean ownsCallback() {
        if (reportsEnds()) {
            return hasEnded();
        }
        Object connection = TransactionSynchronizationManager.getResource(dataSource);
        Object session = session();
        return TransactionSynchronizationManager.getResourceMap().values().stream()
                .filter(bound -> !bound.equals(connection) && !bound.equals(session))
                .noneMatch(bound ->
                        bound instanceof ResourceHolderSupport holder && holder.isSynchronizedWithTransaction());
    }

    /** What the manager has bound to this thread: under JPA, the entity manager. */
    @Nullable
    Object session() {
        return manager instanceof ResourceTransactionManager own
                ? TransactionSynchronizationManager.getResource(own.getResourceFactory())
                : null;
    }

    /** Spring tells a listener of an end only after the callbacks, so at each begin it adds a callback that goes before the others. */
    private record EndListener(DataSource dataSource)
            implements TransactionExecutionListener, TransactionSynchronization {

        static boolean fits(PlatformTransactionManager manager) {
            return manager instanceof ConfigurableTransactionManager;
        }

        void addTo(PlatformTransactionManager manager) {
            if (manager instanceof ConfigurableTransactionManager configurable) {
                // A copy, since the shop's own list may be immutable, or in use.
                List<TransactionExecutionListener> all =
                        new ArrayList<>(configurable.getTransactionExecutionListeners());
                all.add(this);
                configurable.setTransactionExecutionListeners(all);
            }
        }

        @Override
        public void afterBegin(TransactionExecution transaction, @Nullable Throwable failure) {
            if (failure == null
                    && transaction.isNewTransaction()
                    && TransactionSynchronizationManager.isSynchronizationActive()) {
                TransactionSynchronizationManager.registerSynchronization(this);
            }
        }

        @Override
        public int getOrder() {
            return HIGHEST_PRECEDENCE;
        }

        @Override
        public void afterCommit() {
            afterCompletion(STATUS_COMMITTED);
        }

        @Override
        public void afterCompletion(int status) {
            Ended ended = Ended.on(dataSource);
            if (!TransactionSynchronizationManager.hasResource(ended)) {
                TransactionSynchronizationManager.bindResource(ended, ended);
            }
        }

        @Override
        public void afterCommit(TransactionExecution transaction, @Nullable Throwable failure) {
            if (transaction.isNewTransaction()) {
                TransactionSynchronizationManager.unbindResourceIfPossible(Ended.on(dataSource));
            }
        }

        @Override
        public void afterRollback(TransactionExecution transaction, @Nullable Throwable failure) {
            afterCommit(transaction, failure);
        }
    }
}

package io.ordertimeout.spring.transaction;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.transaction.IllegalTransactionStateException;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Runs a call in the shop's transaction, on that transaction's connection and no other: a second one could deadlock a small pool.
 *
 * <table>
 * <caption>Who commits a call that writes</caption>
 * <tr><th>The call comes<th>It is committed by
 * <tr><td>Outside any transaction<td>The shop's manager, in a new transaction
 * <tr><td>Inside one<td>Its owner
 * <tr><td>From a callback or a listener, when the transaction is over and its connection still bound<td>{@link ShopCall#commitAlone}, at once
 * <tr><td>The same on Spring 5, from {@code afterCommit} or a listener's {@code @Transactional} service, where the end does not show<td>{@link ShopCall#afterCompletion}
 * <tr><td>Inside one that is read-only, or on another {@code DataSource}<td>Nobody: it throws
 * </table>
 */
public final class ShopTransactions {
    private final BoundTransaction bound;
    private final DataSource dataSource;
    private final DatabaseRoute route;
    private final TransactionTemplate requiresNew;
    private final TransactionTemplate mandatory;

    @SuppressWarnings("ThreadLocalUsage") // Two application contexts in one JVM must not see each other's calls.
    private final ThreadLocal<@Nullable ShopCall> current;

    /** The manager must be one whose transactions run on this data source. */
    public ShopTransactions(PlatformTransactionManager manager, DataSource dataSource) {
        this(new BoundTransaction(manager, dataSource), new ThreadLocal<>(), DatabaseRoute.DIRECT);
    }

    private ShopTransactions(BoundTransaction bound, ThreadLocal<@Nullable ShopCall> current, DatabaseRoute route) {
        this.bound = bound;
        this.dataSource = bound.dataSource();
        this.current = current;
        this.route = route;
        this.requiresNew = template(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
        this.mandatory = template(TransactionDefinition.PROPAGATION_MANDATORY);
    }

    /** The same for one of the data source's several databases. */
    public ShopTransactions via(DatabaseRoute route) {
        return new ShopTransactions(bound, current, route);
    }

    public DatabaseRoute route() {
        return route;
    }

    public PlatformTransactionManager manager() {
        return bound.manager();
    }

    public DataSource dataSource() {
        return dataSource;
    }

    /** Hibernate has no savepoints. */
    public boolean allowsNested() {
        return manager() instanceof DataSourceTransactionManager jdbc && jdbc.isNestedTransactionAllowed();
    }

    /** Whether this thread's work must go through {@link #write} or {@link #read}, to use the connection that it holds. */
    public boolean holdsConnection() {
        return isActive() || TransactionSynchronizationManager.hasResource(dataSource);
    }

    /** Joins the caller's transaction, or makes one. Throws where the work could not commit together with the caller's. */
    public <R> R write(Supplier<R> work) {
        if (hasJustEnded()) {
            return onBoundConnection(connection -> route.write(connection, () -> {
                ShopCall call = new ShopCall(connection, bound);
                return call.commitAlone(() -> within(call, work));
            }));
        }
        if (!isActive()) {
            return selected(() -> join(requiresNew, work));
        }
        if (TransactionSynchronizationManager.isCurrentTransactionReadOnly()) {
            throw new IllegalTransactionStateException(
                    "order-timeout cannot write in a read-only transaction. Take readOnly = true off the calling method.");
        }
        try {
            return join(mandatory, work);
        } catch (IllegalTransactionStateException ofAnotherManager) {
            throw cannotJoin();
        }
    }

    /** Sees what the caller's transaction has written, if there is one. It commits nothing of the caller's. */
    public <R> R read(Supplier<R> work) {
        Supplier<R> onConnection = () -> onBoundConnection(connection -> route.read(connection, work));
        if (TransactionSynchronizationManager.hasResource(dataSource)) {
            return onConnection.get();
        }
        // With open-in-view, the request's entity manager may hold a connection, and only a transaction leads to it.
        // Any but a read-only one would flush the entities that the request has changed.
        boolean hasSession = bound.session() != null;
        TransactionTemplate template = template(
                hasSession ? TransactionDefinition.PROPAGATION_REQUIRED : TransactionDefinition.PROPAGATION_SUPPORTS);
        template.setReadOnly(hasSession);
        return selected(() -> requireNonNull(template.execute(status -> onConnection.get())));
    }

    /** Writes the changes that the manager still holds in memory, or throws if it no longer can. */
    public void flush() {
        mandatory.executeWithoutResult(TransactionStatus::flush);
    }

    /** Prepares a new transaction for handlers, whose statements fail once the timeout is over. */
    public HandlerTransaction forHandlers(Duration timeout, int isolation) {
        TransactionTemplate template = template(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
        template.setTimeout(Math.toIntExact(timeout.plusMillis(999).toSeconds()));
        template.setIsolationLevel(isolation);
        return new HandlerTransaction(template, dataSource, route);
    }

    /** Inside {@link #write}, has the action run after the commit, and never after a rollback. Elsewhere it runs now. */
    public void afterCommit(Runnable action) {
        ShopCall call = current.get();
        if (call == null) {
            action.run();
        } else {
            call.runAfterCommit(action);
        }
    }

    private boolean isActive() {
        return TransactionSynchronizationManager.isActualTransactionActive()
                && TransactionSynchronizationManager.isSynchronizationActive();
    }

    /** Whether this is a listener of a transaction that is over, and whose connection is still bound. */
    public boolean hasJustEnded() {
        return !TransactionSynchronizationManager.isSynchronizationActive()
                && TransactionSynchronizationManager.hasResource(dataSource)
                && bound.ownsCallback();
    }

    private <R> R join(TransactionTemplate template, Supplier<R> work) {
        return requireNonNull(template.execute(status -> onBoundConnection(connection -> {
            ShopCall call = new ShopCall(connection, bound);
            if (call.commitsEachStatement()) {
                throw cannotJoin();
            }
            TransactionSynchronizationManager.registerSynchronization(call);
            Supplier<R> routed = () -> within(call, () -> route.write(connection, work));
            // An inline handler's call is committed with the call that runs it.
            return bound.hasEnded() && current.get() == null ? call.commitAlone(routed) : routed.get();
        })));
    }

    /** A connection that outlives the call, as with open-in-view, must go where the shop's own key leads: the shop's later statements use it. */
    private <R> R selected(Supplier<R> work) {
        return bound.session() != null || TransactionSynchronizationManager.isSynchronizationActive()
                ? work.get()
                : route.select(work);
    }

    private <R> R onBoundConnection(Function<Connection, R> work) {
        Connection connection = DataSourceUtils.getConnection(dataSource);
        try {
            return work.apply(connection);
        } finally {
            DataSourceUtils.releaseConnection(connection, dataSource);
        }
    }

    private <R> R within(ShopCall call, Supplier<R> work) {
        ShopCall outer = current.get();
        current.set(call);
        try {
            return work.get();
        } catch (RuntimeException | Error e) {
            call.markFailed();
            throw e;
        } finally {
            current.set(outer);
        }
    }

    private TransactionTemplate template(int propagation) {
        TransactionTemplate template = new TransactionTemplate(manager());
        template.setPropagationBehavior(propagation);
        return template;
    }

    private static IllegalTransactionStateException cannotJoin() {
        return new IllegalTransactionStateException(
                "order-timeout cannot join this transaction: it is on another DataSource, or has committed already."
                        + " Call it in a transaction on the DataSource that holds the order_timeout_ tables, or name another manager in order-timeout.transaction-manager.");
    }
}

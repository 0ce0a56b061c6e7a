package io.ordertimeout.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.AbstractPlatformTransactionManager;
import org.springframework.transaction.support.DefaultTransactionStatus;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** The calls from a {@code @TransactionalEventListener}, whose transaction has ended but still holds its connection. */
class TransactionListenersTest {

    private static final String[] ONE_CONNECTION_WITHOUT_AUTO_COMMIT = {
        "spring.datasource.hikari.auto-commit=false",
        "spring.datasource.hikari.maximum-pool-size=1",
        "spring.datasource.hikari.connection-timeout=5000"
    };

    private static Shop start(Shop.Schema schema, String... settings) {
        return Shop.start(schema, List.of(), settings);
    }

    private static NewOrder order(String id) {
        return NewOrder.of(id).timeout(Shop.HOUR);
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#servers")
    void aCallFromACallbackAfterTheCommitIsNotLost(Shop.Schema schema) {
        try (Shop shop = start(schema, ONE_CONNECTION_WITHOUT_AUTO_COMMIT)) {
            shop.inTransaction(() ->
                    TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                        @Override
                        public void afterCommit() {
                            shop.timeouts().place(order("A1"));
                        }

                        @Override
                        public void afterCompletion(int status) {
                            shop.timeouts().place(order("A2"));
                        }
                    }));

            assertThat(shop.count("order_timeout_orders")).isEqualTo(2);
        }
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#servers")
    void anOrderThatAListenersServicePlacesIsCommitted(Shop.Schema schema) {
        try (Shop shop = start(schema, ONE_CONNECTION_WITHOUT_AUTO_COMMIT)) {
            after(shop.transactions(), () -> shop.checkout(order("A1")));

            assertThat(shop.count("order_timeout_orders")).isOne();
        }
    }

    /** Spring cannot roll such a service back, and whether its writes are kept depends on the pool. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whereAListenersServiceFailsTheOrdersShareTheFateOfItsOwnWrites(boolean autoCommit) {
        try (Shop shop =
                start(Shop.Schema.on(DatabaseProduct.MARIADB), "spring.datasource.hikari.auto-commit=" + autoCommit)) {
            after(shop.transactions(), () -> {
                shop.checkout(order("before"));
                shop.transactions().executeWithoutResult(status -> {
                    shop.checkout(order("failed"));
                    status.setRollbackOnly();
                });
                shop.checkout(order("later"));
            });

            assertThat(shop.sql().queryForList("SELECT id FROM order_timeout_orders", String.class))
                    .contains("before")
                    .containsExactlyInAnyOrderElementsOf(shop.sql().queryForList("SELECT id FROM stock", String.class));
        }
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#servers")
    void theListenerOfAnotherDatabaseDoesNotCommitTheCheckoutAroundIt(Shop.Schema schema) {
        try (Shop shop = start(schema)) {
            TransactionTemplate other = otherDatabase();
            List<Runnable> listeners = List.of(
                    () -> shop.timeouts().find("A1"),
                    () -> shop.timers().set("cart", "u1", Shop.HOUR),
                    () -> shop.checkout(order("A2")));

            for (Runnable listener : listeners) {
                shop.transactions().executeWithoutResult(status -> {
                    shop.checkout(order("A1"));
                    after(other, listener);
                    status.setRollbackOnly();
                });
                assertThat(shop.count("stock") + shop.count("order_timeout_orders"))
                        .isZero();
            }
            assertThat(shop.count("order_timeout_timers")).isOne();
        }
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#servers")
    void theCallbackOfAnotherDatabaseDoesNotCommitTheCheckoutAroundIt(Shop.Schema schema) {
        try (Shop shop = start(schema)) {
            shop.transactions().executeWithoutResult(status -> {
                shop.checkout(order("A1"));
                otherDatabase()
                        .executeWithoutResult(inner -> TransactionSynchronizationManager.registerSynchronization(
                                new TransactionSynchronization() {
                                    @Override
                                    public void afterCommit() {
                                        shop.timeouts().place(order("A2"));
                                    }
                                }));
                status.setRollbackOnly();
            });

            assertThat(shop.count("stock") + shop.count("order_timeout_orders")).isZero();
        }
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#servers")
    void whatAListenerPlacesInsideAnotherDatabasesTransactionTimesOut(Shop.Schema schema) {
        try (Shop shop = start(schema)) {
            otherDatabase()
                    .executeWithoutResult(outer -> after(shop.transactions(), () -> {
                        shop.timeouts().place(NewOrder.of("direct").timeout(Shop.SOON));
                        shop.checkout(NewOrder.of("by-service").timeout(Shop.SOON));
                    }));

            await().until(() -> shop.statusOf("direct") == OrderInfo.Status.CANCELLED
                    && shop.statusOf("by-service") == OrderInfo.Status.CANCELLED);
        }
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#servers")
    void aListenerPausesAndResumesWithoutASecondConnection(Shop.Schema schema) {
        try (Shop shop = start(schema, ONE_CONNECTION_WITHOUT_AUTO_COMMIT)) {
            after(shop.transactions(), () -> shop.timeouts().pause());
            assertThat(shop.healthCodes()).contains("paused");

            after(shop.transactions(), () -> shop.timeouts().resume());
            await().until(() -> !shop.healthCodes().contains("paused"));
        }
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#servers")
    void aListenerThatReadsAndThenPlacesNeedsNoSecondConnection(Shop.Schema schema) {
        try (Shop shop = start(schema, ONE_CONNECTION_WITHOUT_AUTO_COMMIT)) {
            after(shop.transactions(), () -> {
                assertThat(shop.timeouts().find("A1")).isEmpty();
                shop.timeouts().place(order("A1"));
            });

            assertThat(shop.count("order_timeout_orders")).isOne();
        }
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#servers")
    void aListenerMayWriteAfterAReadOnlyTransaction(Shop.Schema schema) {
        try (Shop shop = start(schema)) {
            TransactionTemplate readOnly = shop.transactions();
            readOnly.setReadOnly(true);
            after(readOnly, () -> shop.timers().set("cart", "u1", Shop.HOUR));

            assertThat(shop.count("order_timeout_timers")).isOne();
        }
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#servers")
    void insideAnotherDatabasesTransactionNoCallAfterTheCommitIsLost(Shop.Schema schema) {
        try (Shop shop = start(schema, ONE_CONNECTION_WITHOUT_AUTO_COMMIT)) {
            otherDatabase().executeWithoutResult(outer -> {
                afterCommit(shop.transactions(), () -> shop.timeouts().place(order("callback")));
                after(
                        shop.transactions(),
                        () -> shop.inTransaction(() -> {
                            shop.timeouts().place(order("service"));
                            shop.sql().update("INSERT INTO stock VALUES ('service', 0)");
                        }));
            });

            assertThat(shop.sql().queryForList("SELECT id FROM order_timeout_orders", String.class))
                    .containsExactlyInAnyOrder("callback", "service");
            assertThat(shop.count("stock")).isOne();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCallThatFailsAfterTheCommitUndoesNoOther(boolean autoCommit) {
        try (Shop shop = Shop.start(
                Shop.Schema.on(DatabaseProduct.MARIADB),
                List.of(InlineHandlersTest.Inline.class),
                "spring.datasource.hikari.auto-commit=" + autoCommit)) {
            shop.checkout(order("throws"));

            afterCommit(shop.transactions(), () -> {
                shop.timeouts().place(order("earlier"));
                assertThatThrownBy(() -> shop.timeouts().pay("throws", "p1")).hasMessage("out of order");
                shop.timeouts().place(order("later"));
            });

            assertThat(shop.sql()
                            .queryForList(
                                    "SELECT id FROM order_timeout_orders_view WHERE status = 'PENDING'", String.class))
                    .containsExactlyInAnyOrder("throws", "earlier", "later");
            assertThat(shop.count("stock WHERE returned > 0")).isZero();
        }
    }

    @Test
    void aPauseFromACallbackAfterTheCommitIsNotLost() {
        try (Shop shop = start(Shop.Schema.inMemory(), ONE_CONNECTION_WITHOUT_AUTO_COMMIT)) {
            afterCommit(shop.transactions(), () -> shop.timeouts().pause());

            assertThat(shop.healthCodes()).contains("paused");
        }
    }

    /** Such as Spring Batch's, or JTA's. */
    @Test
    void theListenerOfAManagerWithoutResourcesDoesNotCommitTheCheckoutAroundIt() {
        PlatformTransactionManager resourceless = new AbstractPlatformTransactionManager() {
            @Override
            protected Object doGetTransaction() {
                return new Object();
            }

            @Override
            protected void doBegin(Object transaction, TransactionDefinition definition) {}

            @Override
            protected void doCommit(DefaultTransactionStatus status) {}

            @Override
            protected void doRollback(DefaultTransactionStatus status) {}
        };
        try (Shop shop = start(Shop.Schema.inMemory())) {
            shop.transactions().executeWithoutResult(status -> {
                shop.checkout(order("A1"));
                after(new TransactionTemplate(resourceless), () -> shop.timers().set("cart", "u1", Shop.HOUR));
                status.setRollbackOnly();
            });

            assertThat(shop.count("stock") + shop.count("order_timeout_orders")).isZero();
            assertThat(shop.count("order_timeout_timers")).isOne();
        }
    }

    @Test
    void aListenersCallIsNotLostWhereACallbackHasStoppedTheCommit() {
        try (Shop shop = start(Shop.Schema.inMemory(), ONE_CONNECTION_WITHOUT_AUTO_COMMIT)) {
            TransactionSynchronization veto = new TransactionSynchronization() {
                @Override
                public void beforeCommit(boolean readOnly) {
                    throw new IllegalStateException("veto");
                }

                @Override
                public void afterCompletion(int status) {
                    shop.inTransaction(() -> shop.timeouts().place(order("A1")));
                }
            };

            otherDatabase()
                    .executeWithoutResult(outer -> assertThatThrownBy(() -> shop.inTransaction(
                                    () -> TransactionSynchronizationManager.registerSynchronization(veto)))
                            .hasMessage("veto"));

            assertThat(shop.count("order_timeout_orders")).isOne();
        }
    }

    private static void afterCommit(TransactionTemplate transaction, Runnable callback) {
        transaction.executeWithoutResult(
                running -> TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                    @Override
                    public void afterCommit() {
                        callback.run();
                    }
                }));
    }

    private static TransactionTemplate otherDatabase() {
        return new TransactionTemplate(new DataSourceTransactionManager(
                new DriverManagerDataSource(Shop.Schema.inMemory().url())));
    }

    /** As Spring runs a {@code @TransactionalEventListener}. */
    private static void after(TransactionTemplate transaction, Runnable listener) {
        transaction.executeWithoutResult(
                running -> TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                    @Override
                    public void afterCompletion(int status) {
                        listener.run();
                    }
                }));
    }
}

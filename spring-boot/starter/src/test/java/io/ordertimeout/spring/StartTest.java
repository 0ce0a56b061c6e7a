package io.ordertimeout.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import java.sql.SQLException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mockito.Mockito;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Scope;
import org.springframework.context.annotation.ScopedProxyMode;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.scheduling.annotation.Async;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

class StartTest {

    static class WrongParameter {
        @OnOrderPaid
        void paid(Long id) {}
    }

    static class WrongEvent {
        @OnTimer("review")
        void review(List<OrderEvent> events) {}
    }

    static class NoParameter {
        @OnOrderCancelled
        void cancelled() {}
    }

    static class WrongKind {
        @OnTimer("a/b")
        void fired(String key) {}
    }

    static class OwnTransaction {
        @OnOrderPaid
        @Transactional(propagation = Propagation.REQUIRES_NEW)
        public void paid(String id) {}
    }

    static class OwnJakartaTransaction {
        @OnOrderPaid
        @jakarta.transaction.Transactional(jakarta.transaction.Transactional.TxType.REQUIRES_NEW)
        public void paid(String id) {}
    }

    static class UnsynchronizedManager {
        @Bean
        PlatformTransactionManager manager(DataSource dataSource) {
            DataSourceTransactionManager manager = new DataSourceTransactionManager(dataSource);
            manager.setTransactionSynchronization(DataSourceTransactionManager.SYNCHRONIZATION_NEVER);
            return manager;
        }
    }

    static class OtherManager {
        @OnOrderPaid
        @Transactional("reports")
        public void paid(String id) {}
    }

    @Transactional
    static class FinalMethod {
        @OnOrderPaid
        public final void paid(String id) {}

        public void other() {}
    }

    @Scope(proxyMode = ScopedProxyMode.TARGET_CLASS)
    static class ScopedCheck implements PaymentCheck {
        @Override
        public Verdict check(OrderInfo order) {
            return Verdict.paid("P1");
        }
    }

    static class OtherThread {
        @OnOrderPaid
        @Async
        public void paid(String id) {}
    }

    static class TwoManagers {
        @Bean
        PlatformTransactionManager orders(DataSource own) {
            return new DataSourceTransactionManager(own);
        }

        @Bean
        PlatformTransactionManager reports() {
            return new DataSourceTransactionManager(
                    new DriverManagerDataSource(Shop.Schema.inMemory().url()));
        }
    }

    static class OtherDatabase {
        @Bean
        PlatformTransactionManager transactionManager() throws SQLException {
            DataSource oracle = Mockito.mock(DataSource.class, Mockito.RETURNS_DEEP_STUBS);
            Mockito.when(oracle.getConnection().getMetaData().getDatabaseProductName())
                    .thenReturn("Oracle");
            return new DataSourceTransactionManager(oracle);
        }
    }

    static class CallsWhileStarting {
        final Queue<String> cancelled = new ConcurrentLinkedQueue<>();

        CallsWhileStarting(OrderTimeouts timeouts, OrderTimeoutEngine engine) {
            timeouts.place(NewOrder.of("A1"));
            timeouts.cancel("A1");
            engine.stores().events().number();
        }

        @OnOrderCancelled
        void cancelled(String id) {
            cancelled.add(id);
        }

        @Bean
        PaymentCheck check(OrderTimeouts timeouts) {
            return order -> Verdict.unpaid();
        }
    }

    static Stream<Arguments> wrongApplications() {
        return Stream.of(
                Arguments.of(
                        WrongParameter.class,
                        "WrongParameter.paid cannot be a handler: it must take one parameter: a String (the id or key), OrderEvent, or a List"),
                Arguments.of(WrongEvent.class, "a String (the id or key), TimerEvent, or a List"),
                Arguments.of(NoParameter.class, "it must take one parameter"),
                Arguments.of(WrongKind.class, "its kind must be"),
                Arguments.of(OwnTransaction.class, "must not have the propagation REQUIRES_NEW"),
                Arguments.of(OwnJakartaTransaction.class, "must not have the propagation REQUIRES_NEW"),
                Arguments.of(FinalMethod.class, "must not be final"),
                Arguments.of(OtherThread.class, "must not be @Async"),
                Arguments.of(
                        TwoManagers.class,
                        "order-timeout.transaction-manager must name the transaction manager of the database that holds the orders, one of: "),
                Arguments.of(UnsynchronizedManager.class, "This one has SYNCHRONIZATION_NEVER"),
                Arguments.of(OtherDatabase.class, "Oracle is not supported"));
    }

    @ParameterizedTest
    @MethodSource("wrongApplications")
    void failsInPlainWords(Class<?> bean, String words) {
        assertThatThrownBy(() -> Shop.start(Shop.Schema.inMemory(), List.of(bean)))
                .rootCause()
                .hasMessageContaining(words);
    }

    @Test
    void refusesAHandlerInAnotherManagersTransaction() {
        assertThatThrownBy(() -> Shop.start(
                        Shop.Schema.inMemory(),
                        List.of(TwoManagers.class, OtherManager.class),
                        "order-timeout.transaction-manager=orders"))
                .rootCause()
                .hasMessageContaining("another transaction manager");
    }

    @Test
    void aScopedPaymentCheckCountsOnce() {
        try (Shop shop = Shop.start(Shop.Schema.inMemory(), List.of(ScopedCheck.class))) {
            shop.timeouts().place(NewOrder.of("A1").timeout(Shop.SOON));

            await().until(() -> shop.statusOf("A1") == OrderInfo.Status.PAID);
        }
    }

    @Test
    void takesTheTransactionManagerThatIsNamed() {
        try (Shop shop = Shop.start(
                Shop.Schema.inMemory(), List.of(TwoManagers.class), "order-timeout.transaction-manager=orders")) {
            shop.timeouts().place(NewOrder.of("A1"));

            assertThat(shop.count("order_timeout_orders")).isOne();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aNewHandlerGetsWhatHappenedWhileTheApplicationStarted(boolean lazy) {
        try (Shop shop = Shop.start(
                Shop.Schema.inMemory(),
                List.of(CallsWhileStarting.class),
                "spring.main.lazy-initialization=" + lazy,
                "order-timeout.payment-check.max-concurrency=2")) {
            await().until(() -> shop.bean(CallsWhileStarting.class).cancelled.contains("A1"));
        }
    }

    @Test
    void refusesOnlyItsOwnUnknownSettings() {
        Shop.start(Shop.Schema.inMemory(), List.of(), "order.timeout.minutes=30", "ORDER_TIMEOUT_MINUTES=30")
                .close();

        assertThatThrownBy(() -> Shop.start(Shop.Schema.inMemory(), List.of(), "order-timeout.handler.name=shop"))
                .rootCause()
                .hasMessageContaining("order-timeout.handler.name is not a setting");
    }

    @Test
    void worksThroughMariaDbsOwnDriver() {
        Shop.Schema schema = new Shop.Schema(
                Shop.Schema.on(DatabaseProduct.MARIADB).url().replaceFirst("jdbc:mysql:([^?]*).*", "jdbc:mariadb:$1"));
        try (Shop shop = Shop.start(schema, List.of(TransactionsTest.Stock.class))) {
            shop.checkout(NewOrder.of("A1").timeout(Shop.SOON));
            shop.checkout(NewOrder.of("A2"));
            shop.timeouts().place(NewOrder.of("A2"));

            assertThat(shop.timeouts().pay("A2", "P2")).isEqualTo(PayResult.PAID);
            assertThat(shop.timers().setIfAbsent("review", "A2", Shop.HOUR)).isTrue();
            await().until(() -> shop.count("stock WHERE returned = 1") == 1);
        }
    }
}

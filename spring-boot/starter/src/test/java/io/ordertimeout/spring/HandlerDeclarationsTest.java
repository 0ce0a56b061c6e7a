package io.ordertimeout.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Flow;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;
import org.springframework.context.annotation.Scope;
import org.springframework.context.annotation.ScopedProxyMode;
import org.springframework.core.annotation.Order;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.annotation.Isolation;
import org.springframework.transaction.annotation.Transactional;

/** Whatever a handler declares or returns is honoured, or stops the start with its cure. */
class HandlerDeclarationsTest {

    static class ReturnsAPublisher {
        @OnRefundRequired
        Flow.Publisher<Void> refund(RefundEvent refund) {
            return subscriber -> {};
        }
    }

    static class ReturnsAStage {
        @OnOrderPaid
        CompletionStage<String> paid(String id) {
            return CompletableFuture.completedFuture(id);
        }
    }

    static class ReturnsACallable {
        @OnOrderPaid
        Callable<String> paid(String id) {
            return () -> id;
        }
    }

    static class ReturnsAStream {
        @OnOrderPaid
        Stream<String> paid(List<String> ids) {
            return ids.stream().map(String::strip);
        }
    }

    @Transactional(readOnly = true)
    static class ReadOnly {
        @OnOrderPaid
        public void paid(String id) {}
    }

    static class KeepsWritesAfterAFailure {
        @OnOrderPaid
        @Transactional(noRollbackFor = IllegalStateException.class)
        public void paid(String id) {}
    }

    static class TwoIsolations {
        @OnOrderPaid
        @Transactional(isolation = Isolation.SERIALIZABLE)
        public void paid(String id) {}

        @OnOrderPaid
        @Transactional(isolation = Isolation.READ_COMMITTED)
        public void alsoPaid(String id) {}
    }

    @Qualifier("reports")
    @Transactional
    static class ManagerOnTheClass {
        @OnOrderPaid
        public void paid(String id) {}
    }

    static class PrimaryAndReports {
        @Bean
        @Primary
        PlatformTransactionManager orders(DataSource own) {
            return new DataSourceTransactionManager(own);
        }

        @Bean
        PlatformTransactionManager reports() {
            return new DataSourceTransactionManager(
                    new DriverManagerDataSource(Shop.Schema.inMemory().url()));
        }
    }

    @Scope(value = "request", proxyMode = ScopedProxyMode.TARGET_CLASS)
    static class OfARequest {
        @OnOrderPaid
        public void paid(String id) {}
    }

    static class Honoured {
        private final Queue<String> seen = new ConcurrentLinkedQueue<>();
        private final DataSource dataSource;

        Honoured(DataSource dataSource) {
            this.dataSource = dataSource;
        }

        Queue<String> seen() {
            return seen;
        }

        @OnOrderPaid
        @Order(2)
        public boolean aPlainResultIsIgnored(String id) {
            return seen.add("second");
        }

        @OnOrderPaid
        @Order(1)
        @Transactional(isolation = Isolation.SERIALIZABLE)
        public void strict(String id) throws SQLException {
            seen.add("serializable "
                    + (DataSourceUtils.getConnection(dataSource).getTransactionIsolation()
                            == Connection.TRANSACTION_SERIALIZABLE));
        }

        @OnTimer("slow")
        @Transactional(timeout = 1)
        public void hangs(String key) throws InterruptedException {
            new CountDownLatch(1).await();
        }

        @OnTimer("later")
        @SuppressWarnings("FutureReturnValueIgnored") // That mistake is what this is for.
        public Object returnsWorkUndone(String key) {
            return new CompletableFuture<>();
        }
    }

    static Stream<Arguments> refused() {
        return Stream.of(
                Arguments.of(
                        ReturnsAPublisher.class, "must not return a Publisher. Its work must be done when it returns"),
                Arguments.of(ReturnsAStage.class, "must not return a CompletionStage"),
                Arguments.of(ReturnsACallable.class, "must not return a Callable"),
                Arguments.of(ReturnsAStream.class, "must not return a Stream"),
                Arguments.of(ReadOnly.class, "must not be readOnly"),
                Arguments.of(KeepsWritesAfterAFailure.class, "must not have noRollbackFor"),
                Arguments.of(TwoIsolations.class, "shop:order.paid cannot run: its methods share one transaction"),
                Arguments.of(ManagerOnTheClass.class, "another transaction manager"),
                Arguments.of(OfARequest.class, "must be a singleton"));
    }

    @ParameterizedTest
    @MethodSource("refused")
    void stopsTheStart(Class<?> handler, String words) {
        assertThatThrownBy(() -> Shop.start(Shop.Schema.inMemory(), List.of(PrimaryAndReports.class, handler))
                        .close())
                .rootCause()
                .hasMessageContaining(words);
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#all")
    void isolationAndOrderAreHonoured(Shop.Schema schema) {
        try (Shop shop = Shop.start(schema, List.of(Honoured.class))) {
            shop.timeouts().place(NewOrder.of("A1"));
            shop.timeouts().pay("A1", "P1");

            await().untilAsserted(() ->
                    assertThat(shop.bean(Honoured.class).seen()).startsWith("serializable true", "second"));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "slow, did not return within its timeout",
        "later, has returned a java.util.concurrent.CompletableFuture"
    })
    void aCallThatIsNotDoneInTimeFails(String kind, String error) {
        try (Shop shop =
                Shop.start(Shop.Schema.inMemory(), List.of(Honoured.class), "order-timeout.handlers.timeout=10m")) {
            shop.timers().set(kind, "u1", Shop.SOON);

            await().until(() -> shop.count("order_timeout_outbox WHERE last_error LIKE '%" + error + "%'") == 1);
        }
    }
}

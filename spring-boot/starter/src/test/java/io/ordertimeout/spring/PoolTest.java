package io.ordertimeout.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.application.endpoint.EndpointExecutor;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** What the starter leaves of the shop's pool. */
class PoolTest {
    private static final List<String> KINDS = List.of("a", "b", "c", "d");

    /** Each call holds its connection until the test lets go. */
    static class SlowHandlers {
        final CompletableFuture<Boolean> letGo = new CompletableFuture<>();
        final Queue<String> begun = new ConcurrentLinkedQueue<>();
        private final TransactionTemplate requiresNew;

        SlowHandlers(PlatformTransactionManager manager) {
            requiresNew = new TransactionTemplate(manager);
            requiresNew.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
        }

        @OnTimer("a")
        void a(String key) {
            hold(key);
        }

        @OnTimer("b")
        void b(String key) {
            hold(key);
        }

        @OnTimer("c")
        void c(String key) {
            hold(key);
        }

        @OnTimer("d")
        void d(String key) {
            hold(key);
        }

        @OnOrderCancelled
        void cancelled(String id) {
            begun.add("cancelled " + id);
        }

        private void hold(String key) {
            begun.add(key);
            if (key.startsWith("nested")) {
                requiresNew.executeWithoutResult(status -> letGo.join());
            } else {
                letGo.join();
            }
        }
    }

    @Test
    void fourSlowGroupsWithASecondConnectionEachLeaveTheShopAndTheTimeoutsTheirs() {
        withSlowHandlers((shop, handlers) -> {
            KINDS.forEach(kind -> setTimers(shop, kind, "nested"));
            awaitCalls(handlers, 4);

            assertThat(shop.count("stock")).isZero();
            shop.timeouts().place(NewOrder.of("A1").timeout(Shop.SOON));
            await().until(() -> shop.statusOf("A1") == OrderInfo.Status.CANCELLED);

            handlers.letGo.complete(true);
            await().until(() -> handlers.begun.size() == 4 * 6 + 1);
        });
    }

    @Test
    void oneSlowGroupStarvesNoOther() {
        withSlowHandlers(
                (shop, handlers) -> {
                    setTimers(shop, "a", "plain");
                    awaitCalls(handlers, 2);

                    shop.timeouts().place(NewOrder.of("A1").timeout(Shop.SOON));
                    await().until(() -> handlers.begun.contains("cancelled A1"));
                },
                "spring.datasource.hikari.maximum-pool-size=8");
    }

    @Test
    void aCallThatWaitsForAConnectionDoesNotBeginAfterTheStop() {
        withSlowHandlers((shop, handlers) -> {
            KINDS.forEach(kind -> setTimers(shop, kind, "plain"));
            awaitCalls(handlers, 4);

            CompletableFuture<Void> stopped = CompletableFuture.runAsync(shop.context()::stop);
            await().until(PoolTest::closingExecutors, closing -> closing >= KINDS.size());
            awaitCalls(handlers, 4);
            handlers.letGo.complete(true);
            stopped.join();

            assertThat(handlers.begun).hasSize(4);
        });
    }

    @Test
    void aPoolThatNeverAnswersHoldsUpTheShutdownOnlyForSpringsLimit() {
        Shop shop = Shop.start(
                Shop.Schema.inMemory(), List.of(HangingPool.class), "spring.lifecycle.timeout-per-shutdown-phase=1s");
        HangingPool pool = shop.bean(HangingPool.class);
        pool.answers = new CompletableFuture<>();
        try {
            await().until(() -> pool.answers.getNumberOfDependents() >= 3);

            assertThat(CompletableFuture.runAsync(shop::close)).succeedsWithin(Duration.ofSeconds(60));
        } finally {
            pool.answers.complete(true);
        }
    }

    static class HangingPool implements BeanPostProcessor {
        volatile CompletableFuture<Boolean> answers = CompletableFuture.completedFuture(true);

        @Override
        public Object postProcessAfterInitialization(Object bean, String name) {
            return !(bean instanceof DataSource pool)
                    ? bean
                    : new DelegatingDataSource(pool) {
                        @Override
                        public Connection getConnection() throws SQLException {
                            answers.join();
                            return super.getConnection();
                        }
                    };
        }
    }

    @Test
    void aConcurrencyThatTheShopSetsIsObeyed() {
        withSlowHandlers(
                (shop, handlers) -> {
                    setTimers(shop, "a", "plain");
                    awaitCalls(handlers, 6);
                },
                "order-timeout.handlers.max-concurrency=6");
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#servers")
    void aPoolOfOneConnectionIsEnough(Shop.Schema schema) {
        try (Shop shop = Shop.start(
                schema, List.of(TransactionsTest.Stock.class), "spring.datasource.hikari.maximum-pool-size=1")) {
            shop.checkout(NewOrder.of("A1").timeout(Shop.SOON));

            await().until(() -> shop.count("stock WHERE returned = 1") == 1);
        }
    }

    @Test
    void healthNeedsNoConnection() throws Exception {
        try (Shop shop = Shop.start(Shop.Schema.inMemory(), List.of(), "spring.datasource.hikari.maximum-pool-size=1");
                Connection only = shop.bean(DataSource.class).getConnection()) {
            HealthIndicator health = shop.context().getBean("timeoutsHealthIndicator", HealthIndicator.class);

            assertThat(CompletableFuture.supplyAsync(
                            () -> health.health().getStatus().getCode()))
                    .succeedsWithin(Duration.ofSeconds(10))
                    .isEqualTo("UP");
        }
    }

    /** The gate stands for a pool that has just run out: the batch has been chosen, and waits for its connection. */
    @Test
    void aPauseHoldsTheBatchThatWaitsForAConnection() {
        try (Shop shop = Shop.start(Shop.Schema.inMemory(), List.of(GatedTransactions.class))) {
            GatedTransactions gate = shop.bean(GatedTransactions.class);
            shop.timeouts().place(NewOrder.of("A1").timeout(Shop.SOON));
            assertThat(gate.reached).succeedsWithin(Duration.ofSeconds(10));

            shop.timeouts().pause();
            gate.opened.complete(true);

            await().during(Duration.ofSeconds(1)).until(() -> shop.statusOf("A1") == OrderInfo.Status.PENDING);
        }
    }

    /** Holds the first transaction that the workers for due alarms begin. */
    static class GatedTransactions implements BeanPostProcessor {
        final CompletableFuture<Boolean> reached = new CompletableFuture<>();
        final CompletableFuture<Boolean> opened = new CompletableFuture<>();

        @Override
        public Object postProcessAfterInitialization(Object bean, String name) {
            return !(bean instanceof DataSource pool)
                    ? bean
                    : new DelegatingDataSource(pool) {
                        @Override
                        public Connection getConnection() throws SQLException {
                            if (StackWalker.getInstance()
                                    .walk(frames -> frames.anyMatch(
                                            frame -> frame.getMethodName().equals("changeSkippingLocked")))) {
                                reached.complete(true);
                                opened.join();
                            }
                            return super.getConnection();
                        }
                    };
        }
    }

    private static void withSlowHandlers(BiConsumer<Shop, SlowHandlers> test, String... settings) {
        try (Shop shop = Shop.start(Shop.Schema.inMemory(), List.of(SlowHandlers.class), settings)) {
            SlowHandlers handlers = shop.bean(SlowHandlers.class);
            try {
                test.accept(shop, handlers);
            } finally {
                handlers.letGo.complete(true);
            }
        }
    }

    private static void setTimers(Shop shop, String kind, String key) {
        shop.inTransaction(() ->
                IntStream.range(0, 6).forEach(n -> shop.timers().set(kind, key + n, Duration.ofMillis(1))));
    }

    /** That many, and no more. */
    private static long closingExecutors() {
        return Thread.getAllStackTraces().values().stream()
                .flatMap(Stream::of)
                .filter(frame -> frame.getClassName().equals(EndpointExecutor.class.getName())
                        && frame.getMethodName().equals("close"))
                .count();
    }

    private static void awaitCalls(SlowHandlers handlers, int calls) {
        await().during(Duration.ofMillis(500)).until(() -> handlers.begun.size() == calls);
    }
}

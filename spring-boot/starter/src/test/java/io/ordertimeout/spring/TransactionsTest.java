package io.ordertimeout.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.transaction.support.TransactionTemplate;

/** The calls inside a shop's transactions. MariaDB runs at its default, REPEATABLE READ. */
class TransactionsTest {

    static class Stock {
        private final JdbcTemplate sql;

        Stock(JdbcTemplate sql) {
            this.sql = sql;
        }

        @OnOrderCancelled
        void release(List<String> ids) {
            ids.forEach(id -> sql.update("UPDATE stock SET returned = returned + 1 WHERE id = ?", id));
        }
    }

    private static Shop start(Shop.Schema schema, String... settings) {
        return Shop.start(schema, List.of(Stock.class), settings);
    }

    private static NewOrder order(String id) {
        return NewOrder.of(id).timeout(Shop.HOUR).amount(1999, "CNY");
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#all")
    void aRollbackLeavesNothing(Shop.Schema schema) {
        try (Shop shop = start(schema)) {
            shop.checkout(order("kept"));

            shop.transactions().executeWithoutResult(status -> {
                shop.timeouts().place(order("A1"));
                shop.timeouts().placeAll(List.of(order("A2"), order("A3")));
                shop.timeouts().pay("kept", "P1", 1999);
                shop.timeouts().pause();
                shop.timers().set("review", "A1", Shop.HOUR);
                assertThat(shop.timeouts().find("A1")).isPresent();
                status.setRollbackOnly();
            });

            assertThat(shop.sql().queryForList("SELECT id FROM order_timeout_orders", String.class))
                    .containsExactly("kept");
            assertThat(shop.statusOf("kept")).isEqualTo(OrderInfo.Status.PENDING);
            assertThat(shop.count("order_timeout_timers") + shop.count("order_timeout_events_view"))
                    .isZero();
            assertThat(shop.healthCodes()).isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#all")
    void aRepeatOrARefusalDoesNotSpoilTheTransaction(Shop.Schema schema) {
        try (Shop shop = start(schema)) {
            OrderInfo first = shop.timeouts().place(order("A1"));

            shop.inTransaction(() -> {
                assertThat(shop.timeouts().place(order("A1"))).isEqualTo(first);
                assertThatThrownBy(() -> shop.timeouts()
                                .placeAll(List.of(order("A0"), order("A1").amount(5), order("A2"))))
                        .isInstanceOf(OrderConflictException.class)
                        .hasMessageContaining("A1 was placed with other values");
                assertThatThrownBy(() -> shop.timeouts().pay("unknown", "P1"))
                        .isInstanceOf(OrderNotFoundException.class);
                assertThatThrownBy(() -> shop.timeouts().place(NewOrder.of(" A3")))
                        .hasMessageContaining("must not begin or end with a space");
                assertThatThrownBy(() -> shop.timeouts().extend("A1", Duration.ofDays(3650)))
                        .hasMessageContaining("3650 days");
                assertThat(shop.timeouts().pay("A1", "P1", 1)).isEqualTo(PayResult.REFUND_REQUIRED);
                assertThat(shop.timers().setIfAbsent("welcome", "u1", Shop.HOUR))
                        .isTrue();
                assertThat(shop.timers().setIfAbsent("welcome", "u1", Shop.HOUR))
                        .isFalse();
                shop.sql().update("INSERT INTO stock VALUES ('A1', 0)");
            });

            assertThat(shop.count("stock")).isOne();
            assertThat(shop.sql().queryForList("SELECT id FROM order_timeout_orders", String.class))
                    .containsExactlyInAnyOrder("A0", "A1", "A2");
            assertThat(shop.count("order_timeout_events_view WHERE type = 'order.refund_required'"))
                    .isOne();
        }
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#servers")
    void callsSeeWhatWasCommittedAfterTheTransactionsSnapshot(Shop.Schema schema) {
        try (Shop shop = start(schema)) {
            shop.inTransaction(() -> {
                assertThat(shop.count("order_timeout_orders")).isZero();
                Shop.elsewhere(() -> {
                            shop.timeouts().placeAll(List.of(order("A1"), order("A2"), order("A3")));
                            shop.timeouts().cancel("A3");
                            shop.timers().set("review", "A1", Shop.HOUR);
                        })
                        .join();

                assertThat(shop.timeouts().pay("A1", "P1", 1999)).isEqualTo(PayResult.PAID);
                assertThat(shop.timeouts().placeAll(List.of(order("A0"), order("A2"), order("A4"))))
                        .hasSize(3);
                assertThatThrownBy(() -> shop.timeouts().place(order("A3"))).hasMessageContaining("A3 was cancelled");
                assertThat(shop.timers().cancel("review", "A1")).isTrue();
            });

            assertThat(shop.count("order_timeout_orders_view")).isEqualTo(5);
        }
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#servers")
    void manyThreadsOnASmallPoolNeitherDeadlockNorStarve(Shop.Schema schema) {
        try (Shop shop = start(schema, "spring.datasource.hikari.maximum-pool-size=4")) {
            shop.timeouts().place(order("repeated"));

            Shop.inParallel(32, thread -> {
                for (int n = 0; n < 10; n++) {
                    String id = "A" + n + "-" + thread;
                    boolean pays = n % 2 == 0;
                    shop.inTransaction(() -> {
                        // A timer that does not exist, and one that every thread sets.
                        shop.timers().cancel("cart", id);
                        shop.timers().set("cart", id, Shop.HOUR);
                        shop.timeouts().place(order("repeated"));
                        shop.checkout(NewOrder.of(id).timeout(pays ? Shop.HOUR : Shop.SOON));
                        shop.timers().set("report", "daily", Shop.HOUR);
                    });
                    if (pays) {
                        assertThat(shop.timeouts().pay(id, "P" + id)).isEqualTo(PayResult.PAID);
                    }
                }
            });

            await().atMost(Duration.ofMinutes(1)).until(() -> shop.count("stock WHERE returned = 1") == 160);
            assertThat(shop.count("stock WHERE returned = 0")).isEqualTo(160);
            assertThat(shop.count("order_timeout_timers_view WHERE status = 'PENDING'"))
                    .isEqualTo(321);
        }
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#servers")
    void aTransactionThatStaysOpenHoldsUpNoOtherOrder(Shop.Schema schema) {
        try (Shop shop = start(schema)) {
            shop.checkout(order("A0"));

            shop.inTransaction(() -> {
                shop.checkout(NewOrder.of("A5").timeout(Shop.SOON));
                shop.timeouts().cancel("A0");
                assertThatThrownBy(() -> shop.timeouts().cancel("A7")).isInstanceOf(OrderNotFoundException.class);
                shop.timers().cancel("cart", "A7");

                Shop.elsewhere(() -> {
                            Stream.of("A4", "A6", "A8")
                                    .forEach(id -> shop.checkout(NewOrder.of(id).timeout(Shop.SOON)));
                            shop.timers().set("cart", "A8", Shop.HOUR);
                            await().until(() -> shop.count("stock WHERE returned = 1") == 3);
                        })
                        .orTimeout(20, TimeUnit.SECONDS)
                        .join();
            });

            await().until(() -> shop.count("stock WHERE returned = 1") == 5);
        }
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#servers")
    void aPaymentAtTheDeadlineEndsTheOrderOnce(Shop.Schema schema) {
        try (Shop shop = start(schema)) {
            Map<String, PayResult> results = new ConcurrentHashMap<>();

            Shop.inParallel(6, thread -> {
                Random random = new Random(thread);
                for (int n = 0; n < 25; n++) {
                    String id = "A" + thread + "-" + n;
                    shop.checkout(NewOrder.of(id).timeout(Duration.ofMillis(n == 0 ? 3_600_000 : 30)));
                    if (n == 1) {
                        await().until(() -> shop.statusOf(id) == OrderInfo.Status.CANCELLED);
                    }
                    LockSupport.parkNanos(Duration.ofMillis(random.nextInt(50)).toNanos());
                    shop.inTransaction(() -> results.put(id, shop.timeouts().pay(id, "P" + id)));
                }
            });

            long late = Collections.frequency(results.values(), PayResult.REFUND_REQUIRED);
            results.forEach((id, result) -> assertThat(shop.statusOf(id))
                    .isEqualTo(result == PayResult.PAID ? OrderInfo.Status.PAID : OrderInfo.Status.CANCELLED));
            assertThat(shop.count("order_timeout_events_view WHERE type IN ('order.paid', 'order.cancelled')"))
                    .isEqualTo(150);
            assertThat(shop.count("order_timeout_events_view WHERE type = 'order.refund_required'"))
                    .isEqualTo(late);
            await().until(() -> shop.count("stock WHERE returned = 1") == late);
        }
    }

    @Test
    void anOutageIsSpringsExceptionOutsideATransactionToo() {
        try (DatabaseServer server = DatabaseProduct.MARIADB.start();
                Shop shop = start(
                        new Shop.Schema(server.url(server.newSchema())),
                        "spring.datasource.hikari.connection-timeout=250",
                        "order-timeout.worker.enabled=false")) {
            server.close();

            assertThatThrownBy(shop.timeouts()::pause).isInstanceOf(DataAccessException.class);
            assertThatThrownBy(shop.timeouts()::resume).isInstanceOf(DataAccessException.class);
            assertThatThrownBy(() -> shop.timeouts().adopt(List.of(order("A1"))))
                    .isInstanceOf(DataAccessException.class);
        }
    }

    @Test
    void refusesATransactionThatItCouldNotCommitWith() {
        try (Shop shop = start(Shop.Schema.inMemory())) {
            TransactionTemplate readOnly = shop.transactions();
            readOnly.setReadOnly(true);
            TransactionTemplate foreign = new TransactionTemplate(new DataSourceTransactionManager(
                    new DriverManagerDataSource(Shop.Schema.inMemory().url())));

            assertThatThrownBy(() -> readOnly.execute(status -> shop.timeouts().place(order("A1"))))
                    .hasMessageContaining("read-only");
            assertThatThrownBy(() -> foreign.execute(status -> shop.timeouts().place(order("A1"))))
                    .hasMessageContaining("another DataSource");
            assertThatThrownBy(() -> foreign.execute(status -> {
                        // This binds the shop's own DataSource to the thread too, outside any transaction.
                        shop.count("stock");
                        return shop.timeouts().place(order("A1"));
                    }))
                    .hasMessageContaining("another DataSource");
            assertThat(readOnly.<Optional<OrderInfo>>execute(
                            status -> shop.timeouts().find("A1")))
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#servers")
    void aPauseJoinsTheTransactionToo(Shop.Schema schema) {
        try (Shop shop = start(
                schema,
                "spring.datasource.hikari.maximum-pool-size=1",
                "spring.datasource.hikari.connection-timeout=5000")) {
            shop.inTransaction(() -> {
                shop.timeouts().pause();
                shop.checkout(NewOrder.of("A1").timeout(Duration.ofMillis(1)));
            });
            assertThat(shop.healthCodes()).contains("paused");

            shop.inTransaction(() -> shop.timeouts().resume(Shop.HOUR));

            await().until(() -> shop.count("order_timeout_events_view WHERE type = 'order.rescheduled'") == 1);
            assertThat(shop.statusOf("A1")).isEqualTo(OrderInfo.Status.PENDING);
        }
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#servers")
    void twoTransactionsThatRepeatAnOrderCanBothChangeIt(Shop.Schema schema) {
        try (Shop shop = start(schema)) {
            OrderInfo placed = shop.timeouts().place(order("A1"));

            Shop.inParallel(
                    4,
                    thread -> shop.inTransaction(() -> {
                        shop.timeouts().place(order("A1"));
                        LockSupport.parkNanos(Shop.SOON.toNanos());
                        shop.timeouts().extend("A1", Shop.HOUR);
                    }));

            assertThat(shop.timeouts().find("A1").orElseThrow().expiresAt())
                    .isEqualTo(placed.expiresAt().plus(Duration.ofHours(4)));
        }
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.spring.Shop#servers")
    void thePoolsConnectionsAreLeftAsTheyWere(Shop.Schema schema) {
        try (Shop shop = start(schema, "spring.datasource.hikari.maximum-pool-size=1")) {
            shop.checkout(NewOrder.of("A1").timeout(Shop.SOON));
            await().until(() -> shop.count("stock WHERE returned = 1") == 1);

            if (schema.url().contains("postgresql")) {
                assertThat(shop.sql().queryForObject("SHOW lock_timeout", String.class))
                        .isEqualTo("0");
                assertThat(shop.count("pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()"))
                        .isZero();
            } else {
                assertThat(shop.sql()
                                .queryForMap(
                                        "SHOW VARIABLES WHERE variable_name IN ('tx_isolation', 'transaction_isolation')")
                                .values())
                        .contains("REPEATABLE-READ");
                assertThat(shop.sql()
                                .queryForObject(
                                        "SELECT IS_FREE_LOCK(SHA2(CONCAT(DATABASE(), '.order_timeout_'), 224))",
                                        Boolean.class))
                        .isTrue();
            }
        }
    }
}

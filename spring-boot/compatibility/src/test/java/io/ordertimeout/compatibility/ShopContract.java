package io.ordertimeout.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.jayway.jsonpath.JsonPath;
import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.spring.ChangeResult;
import io.ordertimeout.spring.NewOrder;
import io.ordertimeout.spring.OrderInfo;
import io.ordertimeout.spring.OrderNotFoundException;
import io.ordertimeout.spring.OrderTimeouts;
import io.ordertimeout.spring.PayResult;
import io.ordertimeout.spring.TestTime;
import io.ordertimeout.spring.TimerInfo;
import io.ordertimeout.spring.Timers;
import java.time.Duration;
import java.util.List;
import org.apache.ibatis.session.LocalCacheScope;
import org.apache.ibatis.session.SqlSessionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.boot.SpringBootVersion;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** What holds in every shop, whatever its Spring Boot, its database, its pool and its way to reach that. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ShopContract {
    static final Duration TIMEOUT = Duration.ofMinutes(15);
    /** Past every retry, and past the review that follows a payment. */
    private static final Duration UNTIL_ALL_IS_DONE = Duration.ofDays(8);

    private final DatabaseProduct database;
    private final Persistence persistence;
    private final Pool pool;
    private final Class<?>[] moreBeans;
    RunningShop running;
    Shop shop;
    OrderTimeouts timeouts;
    Timers timers;
    TestTime time;
    private InlineHandler inline;

    ShopContract(DatabaseProduct database, Persistence persistence, Pool pool, Class<?>... moreBeans) {
        this.database = database;
        this.persistence = persistence;
        this.pool = pool;
        this.moreBeans = moreBeans;
    }

    @BeforeAll
    void start() {
        running = new RunningShop(RunningShop.on(database, persistence, pool)
                .sources(RunningShop.StoppedTime.class, InlineHandler.class)
                .sources(moreBeans)
                .run());
        shop = running.bean(Shop.class);
        timeouts = running.bean(OrderTimeouts.class);
        timers = running.bean(Timers.class);
        time = running.bean(TestTime.class);
        inline = running.bean(InlineHandler.class);
    }

    @BeforeEach
    void restock() {
        running.setStock(5);
        shop.calls().clear();
    }

    @AfterEach
    void druidsWallRefusedNothing() {
        if (pool == Pool.DRUID) {
            assertThat(running.refusedByTheWall()).isEmpty();
        }
    }

    @AfterAll
    void stop() {
        running.close();
    }

    @Test
    void runsOnWhatItClaimsTo() {
        assertThat(SpringBootVersion.getVersion()).isEqualTo(System.getProperty("expected.boot"));
        assertThat(running.bean(PlatformTransactionManager.class) instanceof JpaTransactionManager)
                .isEqualTo(persistence == Persistence.JPA);
    }

    @Test
    void aRollbackLeavesNothing() {
        assertThatThrownBy(() -> shop.checkout("declined", TIMEOUT, () -> {
                    assertThat(timeouts.find("declined")).isPresent();
                    throw new IllegalStateException("No such address");
                }))
                .hasMessage("No such address");
        time.advance(TIMEOUT);

        assertThat(timeouts.find("declined")).isEmpty();
        assertThat(running.stock()).isEqualTo(5);
        assertThat(shop.calls()).isEmpty();
    }

    @Test
    void aRepeatedPlacingChangesNothing() {
        NewOrder order = NewOrder.of("repeated");
        OrderInfo first = timeouts.place(order.metadata("{\"a\": 1, \"b\": 2}"));

        assertThat(timeouts.place(order.metadata("{\"b\": 2, \"a\": 1}"))).isEqualTo(first);
        time.advance(TIMEOUT);
        assertThat(shop.calls()).containsExactly("cancelled repeated");
    }

    @Test
    void aTimeoutGivesTheStockBackOnce() {
        shop.checkout("unpaid", TIMEOUT, () -> {});
        time.advance(TIMEOUT.minusSeconds(1));
        assertThat(running.stock()).isEqualTo(4);

        time.advance(Duration.ofHours(1));
        assertThat(running.stock()).isEqualTo(5);
        assertThat(shop.calls()).containsExactly("cancelled unpaid");
    }

    /** With JPA the handler returns, and the flush fails afterwards. */
    @Test
    void aHandlerWhoseWriteFailsIsNotMarkedDone() {
        shop.checkout("no-room", TIMEOUT, () -> {});
        running.setStock(10);
        time.advance(TIMEOUT.plusSeconds(1));
        assertThat(shop.calls()).contains("cancelled no-room");
        assertThat(running.stock()).isEqualTo(10);

        running.setStock(4);
        time.advance(Duration.ofHours(1));
        assertThat(running.stock()).isEqualTo(5);
    }

    @Test
    void aPaymentKeepsTheStockWhetherItIsReportedOrFoundByTheCheck() {
        shop.checkout("paid", TIMEOUT, () -> {});
        shop.checkout("paid-in-silence", TIMEOUT, () -> {});
        assertThat(timeouts.pay("paid", "P1", 500)).isEqualTo(PayResult.PAID);
        time.advance(Duration.ofDays(8));

        assertThat(running.stock()).isEqualTo(3);
        assertThat(shop.calls()).containsExactly("review paid tea", "review paid-in-silence tea");
    }

    @Test
    void anInlineHandlersWriteIsThereWhenPayReturnsAndHappensOnce() {
        shop.checkout("gift", TIMEOUT, () -> {});
        List<Thread> runs = inline.whenPaid("gift", () -> persistence.addStock(running.context(), -1));

        assertThat(timeouts.pay("gift", "P5", 500)).isEqualTo(PayResult.PAID);
        assertThat(running.stock()).isEqualTo(3);

        assertThat(timeouts.pay("gift", "P5", 500)).isEqualTo(PayResult.PAID);
        time.advance(UNTIL_ALL_IS_DONE);
        assertThat(running.stock()).isEqualTo(3);
        assertThat(runs).containsExactly(Thread.currentThread());
        assertThat(shop.calls()).containsExactly("review gift tea");
    }

    @Test
    void anInlineHandlersExceptionReachesTheCallerAndUndoesItsWriteAndThePayment() {
        shop.checkout("no-courier", TIMEOUT, () -> {});
        RuntimeException failure = new IllegalStateException("No courier");
        inline.whenPaid("no-courier", () -> {
            persistence.addStock(running.context(), -1);
            persistence.flush(running.context());
            assertThat(running.stock()).isEqualTo(3);
            throw failure;
        });

        assertThatThrownBy(() -> timeouts.pay("no-courier", "P6", 500)).isSameAs(failure);
        assertThat(running.stock()).isEqualTo(4);
        assertStaysUnpaid("no-courier");
    }

    /** With JPA the handler returns, and the flush fails afterwards. */
    @Test
    void anInlineHandlerWhoseWriteFailsUndoesThePayment() {
        shop.checkout("overfull", TIMEOUT, () -> {});
        inline.whenPaid("overfull", () -> persistence.addStock(running.context(), 100));

        assertThatThrownBy(() -> timeouts.pay("overfull", "P7", 500)).hasStackTraceContaining("quantity");
        assertStaysUnpaid("overfull");
    }

    @Test
    void aRefundFromAnInlineHandlerIsHandledOnce() {
        shop.checkout("sold-out", TIMEOUT, () -> {});
        inline.whenPaid("sold-out", () -> {
            persistence.addStock(running.context(), 1);
            assertThat(timeouts.refund("sold-out", "out of stock")).isEqualTo(ChangeResult.DONE);
        });

        assertThat(timeouts.pay("sold-out", "P8", 500)).isEqualTo(PayResult.PAID);
        assertThat(timeouts.find("sold-out").map(OrderInfo::refundedAt)).isPresent();
        assertThat(timeouts.refund("sold-out", "asked again")).isEqualTo(ChangeResult.DONE);
        time.advance(UNTIL_ALL_IS_DONE);

        assertThat(shop.calls()).containsExactlyInAnyOrder("refund P8", "review sold-out tea");
        assertThat(timeouts.find("sold-out").map(OrderInfo::note)).contains("out of stock");
        assertThat(running.stock()).isEqualTo(5);
    }

    @Test
    void ordersArePlacedTogetherChangedAndRefunded() {
        timeouts.placeAll(List.of(
                NewOrder.of("changed").amount(500).customerId("mei").remindBefore(Duration.ofMinutes(5)),
                NewOrder.of("withdrawn")));
        assertThat(List.of(
                        timeouts.cancel("withdrawn"),
                        timeouts.reprice("changed", 400),
                        timeouts.reschedule("changed", Duration.ofMinutes(20)),
                        timeouts.extend("changed", Duration.ofMinutes(10))))
                .containsOnly(ChangeResult.DONE);
        assertThat(timeouts.pay("withdrawn", "P3")).isEqualTo(PayResult.REFUND_REQUIRED);
        assertThatThrownBy(() -> timeouts.pay("never-placed", "P4")).isInstanceOf(OrderNotFoundException.class);
        time.advance(Duration.ofMinutes(29));
        assertThat(shop.calls())
                .containsExactlyInAnyOrder(
                        "cancelled withdrawn",
                        "refund P3",
                        "REPRICED changed",
                        "RESCHEDULED changed",
                        "RESCHEDULED changed",
                        "reminder changed");

        time.advance(Duration.ofMinutes(1));
        assertThat(shop.calls()).endsWith("cancelled changed");
    }

    @Test
    void timersAreSetAgainAndCancelled() {
        timers.set("review", "kept", TIMEOUT, new Shop.Review("tea"));
        timers.set("review", "kept", TIMEOUT, new Shop.Review("teapot"));
        assertThat(timers.setIfAbsent("review", "kept", TIMEOUT)).isFalse();
        assertThat(timers.setIfAbsent("review", "dropped", TIMEOUT)).isTrue();
        assertThat(timers.cancel("review", "dropped")).isTrue();
        assertThat(timers.cancel("review", "never-set")).isFalse();
        time.advance(TIMEOUT);

        assertThat(shop.calls()).containsExactly("review kept teapot");
        assertThat(timers.find("review", "kept").map(TimerInfo::status)).contains(TimerInfo.Status.FIRED);
    }

    @Test
    void aPauseHoldsTheTimeoutUntilItsGraceIsOver() {
        shop.checkout("paused", TIMEOUT, () -> {});
        timeouts.pause();
        time.advance(Duration.ofHours(1));
        timeouts.resume(Duration.ofMinutes(5));
        time.advance(Duration.ofMinutes(4));
        assertThat(running.stock()).isEqualTo(4);

        time.advance(Duration.ofMinutes(1));
        assertThat(running.stock()).isEqualTo(5);
    }

    @Test
    void joinsTheShopsActuator() throws Exception {
        double before = running.count("order_timeout.orders.placed");
        shop.checkout("counted", TIMEOUT, () -> {});
        time.advance(TIMEOUT);

        assertThat(running.count("order_timeout.orders.placed")).isEqualTo(before + 1);
        await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
            String health = running.actuator("health");
            assertThat(JsonPath.<String>read(health, "$.components.timeouts.status"))
                    .as(health)
                    .isEqualTo("UP");
        });
    }

    /** Flyway would have refused a schema that had tables already. */
    @Test
    void theShopsMigrationRanFirst() {
        assertThat(running.bean(JdbcTemplate.class)
                        .queryForList("SELECT script FROM flyway_schema_history", String.class))
                .containsExactly("V1__stock.sql");
    }

    @Test
    void leavesTheShopsMyBatisAlone() {
        var factories =
                running.context().getBeansOfType(SqlSessionFactory.class).values();

        assertThat(factories).hasSize(persistence == Persistence.MYBATIS_PLUS ? 1 : 0);
        assertThat(factories).extracting(SqlSessionFactory::getConfiguration).allSatisfy(configuration -> {
            assertThat(configuration.getMapperRegistry().getMappers()).containsExactly(StockMapper.class);
            assertThat(configuration.getDefaultStatementTimeout()).isEqualTo(7);
            assertThat(configuration.getLocalCacheScope()).isEqualTo(LocalCacheScope.SESSION);
            assertThat(configuration.isReturnInstanceForEmptyRow()).isFalse();
        });
    }

    /** A {@code @TransactionalEventListener} runs at this moment. */
    @Test
    void anOrderPlacedAfterTheCommitIsNotLost() {
        shop.checkout(
                "before-commit",
                TIMEOUT,
                () -> TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                    @Override
                    public void afterCompletion(int status) {
                        timeouts.place(NewOrder.of("after-commit").timeout(TIMEOUT));
                    }
                }));
        time.advance(TIMEOUT);

        assertThat(shop.calls()).containsExactlyInAnyOrder("cancelled before-commit", "cancelled after-commit");
    }

    /** A review would show that the other paid handler had heard of the payment. */
    private void assertStaysUnpaid(String id) {
        assertThat(timeouts.find(id).map(OrderInfo::status)).contains(OrderInfo.Status.PENDING);
        time.advance(UNTIL_ALL_IS_DONE);
        assertThat(shop.calls()).containsExactly("cancelled " + id);
    }
}

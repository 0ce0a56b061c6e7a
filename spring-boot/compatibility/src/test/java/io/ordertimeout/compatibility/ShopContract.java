package io.ordertimeout.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jayway.jsonpath.JsonPath;
import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.spring.NewOrder;
import io.ordertimeout.spring.OrderInfo;
import io.ordertimeout.spring.OrderTimeouts;
import io.ordertimeout.spring.PayResult;
import io.ordertimeout.spring.TestTime;
import java.time.Duration;
import org.apache.ibatis.session.LocalCacheScope;
import org.apache.ibatis.session.SqlSessionFactory;
import org.junit.jupiter.api.AfterAll;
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

/** What holds in every shop, whatever its Spring Boot, its database and its way to reach that. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ShopContract {
    private static final Duration TIMEOUT = Duration.ofMinutes(15);

    private final DatabaseProduct database;
    private final Persistence persistence;
    private RunningShop running;
    private Shop shop;
    private OrderTimeouts timeouts;
    private TestTime time;

    ShopContract(DatabaseProduct database, Persistence persistence) {
        this.database = database;
        this.persistence = persistence;
    }

    @BeforeAll
    void start() {
        running = new RunningShop(RunningShop.on(database, persistence)
                .sources(RunningShop.StoppedTime.class)
                .run());
        shop = running.bean(Shop.class);
        timeouts = running.bean(OrderTimeouts.class);
        time = running.bean(TestTime.class);
    }

    @BeforeEach
    void restock() {
        running.setStock(5);
        shop.calls().clear();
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
    void joinsTheShopsActuator() throws Exception {
        double before = running.count("order_timeout.orders.placed");
        shop.checkout("counted", TIMEOUT, () -> {});
        time.advance(TIMEOUT);

        assertThat(running.count("order_timeout.orders.placed")).isEqualTo(before + 1);
        String health = running.actuator("health");
        assertThat(JsonPath.<String>read(health, "$.components.timeouts.status"))
                .as(health)
                .isEqualTo("UP");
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
}

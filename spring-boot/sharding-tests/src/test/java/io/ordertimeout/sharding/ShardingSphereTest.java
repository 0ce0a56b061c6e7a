package io.ordertimeout.sharding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.application.search.OrderCriteria;
import io.ordertimeout.application.search.TimeRange;
import io.ordertimeout.application.search.TimerCriteria;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.spring.ChangeResult;
import io.ordertimeout.spring.NewOrder;
import io.ordertimeout.spring.OrderConflictException;
import io.ordertimeout.spring.OrderInfo;
import io.ordertimeout.spring.OrderTimeoutOperations;
import io.ordertimeout.spring.OrderTimeouts;
import io.ordertimeout.spring.PayResult;
import io.ordertimeout.spring.Timers;
import io.ordertimeout.spring.engine.Engines;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import io.ordertimeout.spring.engine.UseCases;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Two shards behind real ShardingSphere, with Boot's pool in front of it. */
class ShardingSphereTest {

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_TEST)
    void eachOrderLivesAndEndsOnTheShardOfItsRow(DatabaseProduct product) throws IOException {
        List<Place> shards = List.of(Place.on(product.shared()), Place.on(product.shared()));
        try (Shop shop = ShardedShop.start(ShardedShop.url(folder, shards, ""))) {
            assertThatThrownBy(() -> shop.inTransaction(() -> {
                        shop.checkout("1-undone", Shop.SOON);
                        throw new ArithmeticException();
                    }))
                    .isInstanceOf(ArithmeticException.class);
            Instant due = Instant.now().plusSeconds(1);
            Stream.of("0-a", "1-a", "0-b", "1-b")
                    .forEach(id -> shop.checkout(NewOrder.of(id).expiresAt(due)));
            shop.checkout(NewOrder.of("1-paid")
                    .timeout(Shop.HOUR)
                    .remindBefore(Duration.ofMinutes(5))
                    .metadata(Map.of("note", "it's /* text */")));
            shop.checkout("0-timer", Shop.HOUR);

            assertThat(shop.timeouts().pay("1-paid", "p1")).isEqualTo(PayResult.PAID);
            assertThat(shards.get(1).count("shop_order WHERE returned = -1")).isOne();
            shop.bean(Timers.class).set("nudge", "0-timer", Shop.SOON);
            await().atMost(Shop.PATIENCE).untilAsserted(() -> {
                assertThat(shards.get(0).returned()).containsExactlyInAnyOrder("0-a", "0-b", "0-timer");
                assertThat(shards.get(1).returned()).containsExactlyInAnyOrder("1-a", "1-b");
            });
            assertThat(shards.get(0).orders()).containsExactlyInAnyOrder("0-a", "0-b", "0-timer");
            assertThat(shards.get(1).orders()).containsExactlyInAnyOrder("1-a", "1-b", "1-paid");
            assertThat(shop.bean(Shop.Stock.class).lists)
                    .allMatch(ids -> ids.stream().map(Shop::shardOf).distinct().count() == 1);
            assertThat(shop.bean(OrderTimeoutOperations.class).issues()).isEmpty();
        }
    }

    /** ShardingSphere parses each statement, so every kind must pass it once. */
    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_TEST)
    void everyCallAndOperationPassesItsParser(DatabaseProduct product) throws IOException {
        List<Place> shards = List.of(Place.on(product.shared()), Place.on(product.shared()));
        try (Shop shop =
                ShardedShop.start(ShardedShop.url(folder, shards, ""), "order-timeout.handlers.retry-delays=10ms")) {
            OrderTimeouts timeouts = shop.timeouts();
            List<NewOrder> orders = Stream.of("1-x", "0-y", "1-z")
                    .map(id -> NewOrder.of(id).timeout(Shop.HOUR).amount(5).customerId("c"))
                    .toList();
            assertThat(timeouts.placeAll(orders)).extracting(OrderInfo::id).containsExactly("1-x", "0-y", "1-z");
            shop.inTransaction(() -> assertThat(timeouts.placeAll(orders)).hasSize(3));
            // Each takes a savepoint.
            IntStream.range(0, 50)
                    .forEach(n -> timeouts.placeAll(List.of(NewOrder.of("0-p" + n), NewOrder.of("0-q" + n))));
            assertThat(timeouts.adopt(List.of(orders.get(0), NewOrder.of("0-old"), NewOrder.of("1-old"))))
                    .isEqualTo(2);
            assertThatThrownBy(() -> timeouts.placeAll(List.of(
                            NewOrder.of("1-x").amount(9), NewOrder.of("0-y").amount(9))))
                    .isInstanceOfSatisfying(
                            OrderConflictException.class,
                            conflict -> assertThat(conflict.existing()).hasSize(2));
            assertThat(List.of(
                            timeouts.extend("1-x", Shop.HOUR),
                            timeouts.reschedule("1-x", Shop.HOUR),
                            timeouts.reprice("1-x", 7)))
                    .containsOnly(ChangeResult.DONE);
            assertThat(timeouts.timeLeft("1-x")).isPositive();
            assertThat(List.of(timeouts.pay("1-x", "p1", 7), timeouts.pay("1-x", "p2", 7)))
                    .containsExactly(PayResult.PAID, PayResult.REFUND_REQUIRED);
            assertThat(timeouts.refund("1-x", "sold out")).isEqualTo(ChangeResult.DONE);
            Timers timers = shop.bean(Timers.class);
            assertThat(timers.setIfAbsent("nudge", "1-t", Shop.HOUR)).isTrue();
            assertThat(timers.cancel("nudge", "1-t")).isTrue();
            timeouts.pause();
            timeouts.resume();

            OrderTimeoutOperations operations = shop.bean(OrderTimeoutOperations.class);
            shop.bean(Shop.Stock.class).broken = true;
            Stream.of("0-y", "1-z", "1-old").forEach(timeouts::cancel);
            await().atMost(Shop.PATIENCE)
                    .until(() -> operations.failed(9).stream()
                                    .filter(OrderTimeoutOperations.FailedDelivery::dead)
                                    .count()
                            == 3);
            assertThat(operations.issues())
                    .filteredOn(issue -> issue.code().equals("dead_deliveries"))
                    .extracting(issue -> issue.arguments().get("database"))
                    .containsExactly("ds_0", "ds_1");
            shop.bean(Shop.Stock.class).broken = false;
            List<OrderTimeoutOperations.FailedDelivery> failed = operations.failed(9);
            operations.discard(failed.get(2).id());
            assertThat(operations.replay(failed.get(1).id())).isTrue();
            await().atMost(Shop.PATIENCE).until(() -> operations.failed(9).size() == 1);
            assertThat(operations.replayDead()).isOne();
            await().atMost(Shop.PATIENCE).until(() -> operations.failed(9).isEmpty());
            assertThat(operations.replaySince(failed.get(0).receiver(), Instant.EPOCH))
                    .as("the discarded one")
                    .isOne();
            await().atMost(Shop.PATIENCE).until(() -> operations.failed(9).isEmpty());

            for (OrderTimeoutEngine engine : shop.bean(Engines.class).all()) {
                readAndPurge(engine);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_TEST)
    void aLockedOrderEndsOnceItIsFreeAndOnMariaDbHoldsUpNoOther(DatabaseProduct product)
            throws IOException, SQLException {
        Place shard = Place.on(product.shared());
        try (Shop shop = ShardedShop.start(ShardedShop.url(folder, List.of(shard, Place.on(product.shared())), ""));
                Connection holder = shard.server().connect(shard.schema());
                Statement statement = holder.createStatement()) {
            shop.timeouts().pause();
            Instant due = Instant.now();
            Stream.of("0-held", "0-free")
                    .forEach(id -> shop.checkout(NewOrder.of(id).expiresAt(due)));
            holder.setAutoCommit(false);

            statement.execute("SELECT id FROM order_timeout_orders WHERE id = '0-held' FOR UPDATE");
            shop.timeouts().resume(Duration.ZERO);

            if (product != DatabaseProduct.POSTGRESQL) {
                await().atMost(Shop.PATIENCE)
                        .untilAsserted(() -> assertThat(shard.returned()).containsExactly("0-free"));
            } else {
                await().atMost(Shop.PATIENCE)
                        .until(() -> shard.count(
                                        "pg_stat_activity WHERE datname = current_catalog AND wait_event_type = 'Lock'")
                                > 0);
            }
            holder.rollback();
            await().atMost(Shop.PATIENCE).until(() -> shard.returned().size() == 2);
        }
    }

    @Test
    void withoutTheBeanItStartsOnlyOnTablesThatLieTogether() throws IOException {
        DatabaseProduct product = DatabaseProduct.MARIADB;
        List<Place> shards = List.of(Place.on(product.shared()), Place.on(product.shared()));
        String singleTables = "- !SINGLE\n  tables: ['*.*']\n";
        String[] empty = ShardedShop.settingsFor(ShardedShop.url(folder, shards, singleTables));
        assertThatThrownBy(() -> Shop.start(context -> {}, empty))
                .hasMessageContaining("Declare an OrderDatabases bean");

        Shop.start(
                        context -> {},
                        "spring.datasource.url=" + shards.get(1).url(),
                        "spring.datasource.username=" + DatabaseServer.USER,
                        "spring.datasource.password=" + DatabaseServer.PASSWORD)
                .close();
        try (Shop shop =
                Shop.start(context -> {}, ShardedShop.settingsFor(ShardedShop.url(folder, shards, singleTables)))) {
            shop.checkout("0-a", Shop.SOON);
            await().atMost(Shop.PATIENCE)
                    .untilAsserted(() -> assertThat(shards.get(0).returned()).containsExactly("0-a"));
        }

        shards.get(1).sql().execute("ALTER TABLE order_timeout_pause RENAME TO moved");
        shards.get(0).sql().execute("CREATE TABLE order_timeout_pause (id INT PRIMARY KEY)");
        String[] scattered = ShardedShop.settingsFor(ShardedShop.url(folder, shards, singleTables));
        assertThatThrownBy(() -> Shop.start(context -> {}, scattered)).hasMessageContaining("do not lie together");
    }

    private static void readAndPurge(OrderTimeoutEngine engine) {
        UseCases all = engine.useCases();
        assertThat(all.readStatus().status().pendingOrders())
                .isEqualTo(all.search()
                        .orders(OrderCriteria.of(OrderStatus.PENDING), null, 999)
                        .items()
                        .size());
        assertThat(all.search().orders(OrderCriteria.of(null), null, 9).items())
                .isNotEmpty()
                .allMatch(placed ->
                        all.readDeliveries().ofOrder(placed.order().id()).isPresent());
        assertThat(all.search().timers(TimerCriteria.of(null, null), null, 9).items())
                .hasSizeLessThan(2);
        assertThat(all.search().summary(TimeRange.ALL)).isNotEmpty();
        assertThat(all.pauseTimeouts().previewResume().owedGrace()).isZero();
        await().until(() -> !engine.stores().purger().deleteSome(Instant.now().plusSeconds(9)));
        assertThat(all.search()
                        .orders(OrderCriteria.of(OrderStatus.CANCELLED), null, 9)
                        .items())
                .isEmpty();
    }
}

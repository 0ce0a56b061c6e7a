package io.ordertimeout.sharding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.MeterRegistry;
import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.adapter.redis.testing.RedisServer;
import io.ordertimeout.spring.AutoConfigureTestTime;
import io.ordertimeout.spring.NewOrder;
import io.ordertimeout.spring.OrderTimeoutOperations;
import io.ordertimeout.spring.PayResult;
import io.ordertimeout.spring.TestTime;
import io.ordertimeout.spring.Timers;
import io.ordertimeout.spring.engine.Engines;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.dao.DataAccessResourceFailureException;

@ExtendWith(OutputCaptureExtension.class)
class TenantsTest {

    private final DatabaseServer server = DatabaseProduct.MARIADB.shared();

    @ParameterizedTest
    @CsvSource({"DYNAMIC_DATASOURCE, MARIADB", "SPRING, POSTGRESQL", "SPRING_BEHIND_LAZY_PROXY, MARIADB"})
    void tenantsComeAndGoWhileTheShopRunsAndReuseIds(
            Tenants.Routing routing, DatabaseProduct product, CapturedOutput log) {
        try (Tenants tenants = new Tenants(routing)) {
            Place tea = tenants.add("tea", product.shared());
            try (Shop shop = tenants.startShop()) {
                Place jam = tenants.add("jam", product.shared());
                tenants.runOn("jam", () -> {
                    assertThat(shop.timeouts().find("0-1")).isEmpty();
                    shop.checkout("0-1", Shop.SOON);
                });
                tenants.runOn("tea", () -> {
                    shop.checkout("0-1", Shop.HOUR);
                    shop.timeouts().pay("0-1", "p1");
                });

                await().atMost(Shop.PATIENCE)
                        .untilAsserted(() -> assertThat(jam.returned()).containsExactly("0-1"));
                assertThat(tea.count("shop_order WHERE returned = -1")).isOne();
                MeterRegistry meters = shop.bean(MeterRegistry.class);
                assertThat(meters.get("order_timeout.endings")
                                .tags("database", "jam", "reason", "TIMEOUT")
                                .counter()
                                .count())
                        .isOne();
                assertThat(meters.get("observed")
                                .tag("database", "tea")
                                .counter()
                                .count())
                        .isOne();
                assertThat(log).contains("has started: database jam on ");
                assertThat(shop.bean(Shop.Stock.class).threads)
                        .singleElement()
                        .asString()
                        .endsWith("@jam");

                tenants.declared.remove("jam");
                await().atMost(Shop.PATIENCE).until(() -> jam.count("order_timeout_instances WHERE NOT stopped") == 0);
                assertThat(meters.find("order_timeout.endings")
                                .tag("database", "jam")
                                .meters())
                        .isEmpty();
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aCallThatWouldLandElsewhereIsRefusedAndLeavesNothing(Tenants.Routing routing) {
        try (Tenants tenants = new Tenants(routing)) {
            Place tea = tenants.add("tea", server);
            Place jam = tenants.add("jam", server);
            Place reports = tenants.add("reports", server);
            tenants.declared.remove("reports");
            try (Shop shop = tenants.startShop()) {
                assertThatThrownBy(() -> tenants.runOn("reports", () -> shop.checkout("0-1", Shop.HOUR)))
                        .hasMessageContaining("database reports, which is not among");
                assertThatThrownBy(() -> shop.checkout("0-1", Shop.HOUR)).hasMessageContaining("database null");
                tenants.runOn("jam", () -> shop.checkout("0-jam", Shop.HOUR));
                // The key changes too late: the transaction has its connection.
                assertThatThrownBy(() -> tenants.runOn(
                                "tea",
                                () -> shop.inTransaction(() -> {
                                    shop.checkout("0-2", Shop.HOUR);
                                    tenants.runOn("jam", () -> {
                                        assertThat(shop.timeouts().find("0-jam"))
                                                .isPresent();
                                        shop.timeouts().place(NewOrder.of("0-3"));
                                    });
                                })))
                        .hasMessageContaining("belongs on the database jam, and its connection leads to another");
            }
            assertThat(tea.count("shop_order") + reports.count("shop_order")).isZero();
            assertThat(tea.orders()).isEmpty();
            assertThat(jam.orders()).containsExactly("0-jam");
        }
    }

    @ParameterizedTest
    @EnumSource
    void withoutTheBeanOnlyTheDefaultDatabaseTakesCalls(Tenants.Routing routing) {
        try (Tenants tenants = new Tenants(routing)) {
            Place tea = tenants.add("tea", server);
            Place jam = tenants.add("jam", server);
            // Both have the tables, as tenants that are made from one template do.
            tenants.startShop().close();
            try (Shop shop = Shop.start(
                    context -> context.getBeanFactory().registerSingleton("dataSource", tenants.dataSource()))) {
                tenants.runOn("jam", () -> {
                    assertThatThrownBy(() -> shop.checkout("0-1", Shop.SOON))
                            .hasMessageContaining("where order-timeout does not run");
                    assertThatThrownBy(() -> shop.timeouts().adopt(List.of(NewOrder.of("0-1"))))
                            .hasStackTraceContaining("where order-timeout does not run");
                });
                tenants.runOn("tea", () -> shop.checkout("0-1", Shop.SOON));
                await().atMost(Shop.PATIENCE)
                        .untilAsserted(() -> assertThat(tea.returned()).containsExactly("0-1"));
            }
            assertThat(jam.orders()).isEmpty();
            assertThat(jam.count("shop_order")).isZero();
        }
    }

    @Test
    void aPauseCoversEveryTenantAndOneThatJoinsMeanwhile() {
        try (Tenants tenants = new Tenants(Tenants.Routing.DYNAMIC_DATASOURCE)) {
            List<Place> places = new ArrayList<>(List.of(tenants.add("tea", server), tenants.add("jam", server)));
            try (Shop shop = Shop.start(context -> {
                context.getBeanFactory().registerSingleton("dataSource", tenants.dataSource());
                context.getBeanFactory().registerSingleton("tenants", tenants);
                context.registerBean(WithTestTime.class);
            })) {
                TestTime time = shop.bean(TestTime.class);
                tenants.runOn("tea", () -> shop.inTransaction(shop.timeouts()::pause));
                places.add(tenants.add("late", server));
                tenants.names().forEach(name -> tenants.runOn(name, () -> shop.checkout("0-1", Shop.HOUR)));

                time.advance(Duration.ofHours(2));
                assertThat(places).allMatch(place -> place.returned().isEmpty());

                shop.timeouts().resume(Duration.ofMinutes(1));
                time.advance(Duration.ofMinutes(2));
                assertThat(places).allMatch(place -> place.returned().equals(List.of("0-1")));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRemovedTenantsCallsDoNotFallBackToTheDefaultDatabase(boolean stillDeclared) {
        try (Tenants tenants = new Tenants(Tenants.Routing.DYNAMIC_DATASOURCE)) {
            Place tea = tenants.add("tea", server);
            tenants.add("jam", server);
            try (Shop shop = tenants.startShop("order-timeout.worker.enabled=false")) {
                tenants.remove("jam");
                if (stillDeclared) {
                    tenants.declared.add("jam");
                }

                tenants.runOn(
                        "jam",
                        () -> assertThatThrownBy(() -> shop.timeouts().place(NewOrder.of("0-1")))
                                .hasMessageContaining("belongs on the database jam"));
            }
            assertThat(tea.orders()).isEmpty();
        }
    }

    @Test
    void aPauseReachesATenantThatMissedItButAStalePauseDoesNotSpread() {
        try (Tenants tenants = new Tenants(Tenants.Routing.SPRING)) {
            Place tea = tenants.add("tea", server);
            Place jam = tenants.add("jam", server);
            tenants.startShop().close();
            tenants.declared.remove("jam");
            try (Shop shop = tenants.startShop()) {
                shop.timeouts().pause();
            }

            tenants.declared.add("jam");
            try (Shop shop = tenants.startShop()) {
                assertThat(jam.isPaused()).isTrue();
                tenants.declared.remove("jam");
                shop.timeouts().resume(Duration.ZERO);
            }

            tenants.declared.add("jam");
            Place fresh = tenants.add("new", server);
            tenants.startShop().close();
            assertThat(Stream.of(tea, jam, fresh).map(Place::isPaused)).containsExactly(false, true, false);
        }
    }

    @Test
    void aFrozenDatabaseAndABadNameKeepNoNewTenantFromStarting() {
        try (Tenants tenants = new Tenants(Tenants.Routing.SPRING);
                DatabaseServer frozen = DatabaseProduct.MARIADB.start()) {
            tenants.add("a", frozen);
            try (Shop shop = tenants.startShop()) {
                tenants.declared.add("Acme GmbH");
                frozen.freeze();
                Place tea = tenants.add("tea", server);

                tenants.runOn("tea", () -> shop.checkout("0-1", Shop.HOUR));
                frozen.thaw();
                await().atMost(Shop.PATIENCE).ignoreExceptions().until(() -> {
                    shop.timeouts().pause();
                    return tea.isPaused();
                });
            }
        }
    }

    @Test
    void aTenantThatIsDownAtTheStartIsNamedAndJoinsLater() {
        try (Tenants tenants = new Tenants(Tenants.Routing.SPRING);
                DatabaseServer failing = DatabaseProduct.MARIADB.start()) {
            Place tea = tenants.add("tea", server);
            Place jam = tenants.add("jam", failing);
            failing.close();
            try (Shop shop = tenants.startShop()) {
                assertThat(shop.health().getDetails())
                        .containsEntry("databases", Map.of("jam", List.of("database_not_opened")));
                assertThat(shop.bean(OrderTimeoutOperations.class).issues())
                        .singleElement()
                        .matches(issue -> issue.message().startsWith("jam: "));
                assertThat(shop.bean(MeterRegistry.class)
                                .get("order_timeout.health.issues")
                                .tags("database", "jam", "reason", "database_not_opened")
                                .gauge()
                                .value())
                        .isOne();
                tenants.runOn(
                        "jam",
                        () -> assertThatThrownBy(() -> shop.timeouts().place(NewOrder.of("0-1")))
                                .isInstanceOf(DataAccessResourceFailureException.class));
                assertThatThrownBy(() -> shop.bean(Engines.class).pauses().pause(Duration.ZERO, null))
                        .isInstanceOf(IllegalArgumentException.class)
                        .hasMessageStartingWith("duration must");
                assertThatThrownBy(shop.timeouts()::resume)
                        .isInstanceOf(DataAccessResourceFailureException.class)
                        .hasMessageContaining("all databases but [jam]");
                tenants.runOn("tea", () -> shop.checkout("0-1", Shop.SOON));
                await().atMost(Shop.PATIENCE).until(() -> !tea.returned().isEmpty());

                failing.restart();
                await().atMost(Shop.PATIENCE)
                        .until(() -> shop.health().getDetails().isEmpty());
                tenants.runOn("jam", () -> shop.checkout("0-1", Shop.SOON));
                await().atMost(Shop.PATIENCE).until(() -> !jam.returned().isEmpty());
            }
        }
    }

    /** The steps in docs/shards.md. */
    @Test
    void ordersThatAreMovedByHandKeepTheirDeadlinesAndPayments() {
        try (Tenants tenants = new Tenants(Tenants.Routing.SPRING)) {
            Place from = tenants.add("from", server);
            Place to = tenants.add("to", server);
            try (Shop shop = tenants.startShop()) {
                shop.timeouts().pause();
                tenants.runOn("from", () -> {
                    Stream.of("0-paid", "0-cancelled", "0-timer").forEach(id -> shop.checkout(id, Shop.HOUR));
                    shop.checkout("0-due", Shop.SOON);
                    shop.timeouts().pay("0-paid", "p1");
                    shop.timeouts().cancel("0-cancelled");
                    shop.bean(Timers.class).set("nudge", "0-timer", Shop.HOUR);
                });
                await().atMost(Shop.PATIENCE).until(() -> from.count("order_timeout_outbox") == 0);
            }

            for (String table : List.of(
                    "shop_order",
                    "order_timeout_orders",
                    "order_timeout_order_terms",
                    "order_timeout_reminded_orders",
                    "order_timeout_timers")) {
                to.sql().update("INSERT INTO " + table + " SELECT * FROM " + from.schema() + "." + table);
                from.sql().update("DELETE FROM " + table);
            }
            to.sql().update("UPDATE order_timeout_orders SET end_batch = 0");

            try (Shop shop = tenants.startShop()) {
                shop.timeouts().resume(Duration.ZERO);
                tenants.runOn("to", () -> {
                    assertThat(shop.timeouts().pay("0-paid", "p1")).isEqualTo(PayResult.PAID);
                    assertThat(shop.bean(Timers.class).find("nudge", "0-timer")).isPresent();
                });
                await().atMost(Shop.PATIENCE)
                        .untilAsserted(
                                () -> assertThat(to.returned()).containsExactlyInAnyOrder("0-cancelled", "0-due"));
                await().atMost(Shop.PATIENCE)
                        .until(() ->
                                shop.bean(OrderTimeoutOperations.class).issues().isEmpty());
                await().atMost(Shop.PATIENCE).until(() -> {
                    shop.bean(Engines.class)
                            .all()
                            .forEach(engine -> engine.stores()
                                    .purger()
                                    .deleteSome(Instant.now().plusSeconds(9)));
                    return to.orders().equals(List.of("0-timer")) && from.count("order_timeout_event_batches") == 0;
                });
            }
        }
    }

    @Test
    void aBeanThatCannotRouteOrHasABadNameStopsTheStart() {
        try (Tenants tenants = new Tenants(Tenants.Routing.SPRING)) {
            tenants.add("ds_0", server);
            assertThatThrownBy(() -> Shop.start(context -> {
                        context.getBeanFactory().registerSingleton("dataSource", tenants.dataSource());
                        context.registerBean(ShardedShop.Shards.class);
                    }))
                    .hasMessageContaining("must implement runOn");

            tenants.declared.add("a */ b");
            assertThatThrownBy(tenants::startShop).hasMessageContaining("one is a */ b");
        }
    }

    @Test
    void onRedisEachTenantsAlarmsAreItsOwn() {
        try (Tenants tenants = new Tenants(Tenants.Routing.SPRING);
                RedisServer redis = RedisServer.start()) {
            Place tea = tenants.add("tea", server);
            tenants.add("jam", server);
            try (Shop shop = tenants.startShop("order-timeout.redis.url=" + redis.url())) {
                await().atMost(Shop.PATIENCE)
                        .until(() ->
                                shop.bean(OrderTimeoutOperations.class).issues().isEmpty());
                tenants.runOn("tea", () -> shop.checkout("0-1", Shop.HOUR));
                tenants.runOn("jam", () -> shop.checkout("0-1", Shop.HOUR));
                await().atMost(Shop.PATIENCE)
                        .untilAsserted(() -> assertThat(redis.run("KEYS", "*order:0-1"))
                                .contains("order-timeout:tea:order:0-1", "order-timeout:jam:order:0-1"));
                tenants.runOn("tea", () -> shop.timeouts().reschedule("0-1", Shop.SOON));
                await().atMost(Shop.PATIENCE).until(() -> !tea.returned().isEmpty());
            }
        }
    }

    @AutoConfigureTestTime
    static class WithTestTime {}
}

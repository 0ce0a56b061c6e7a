package io.ordertimeout.sharding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.spring.NewOrder;
import io.ordertimeout.spring.OrderTimeoutOperations;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.dao.DataAccessException;

/** ShardingSphere on two servers, where one fails or the shop is killed. */
class ShardFailuresTest {

    private static final int BURST = 3_000;

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_TEST)
    void aServerThatIsFrozenOrDownHoldsUpNoOther(DatabaseProduct product) throws IOException {
        try (DatabaseServer failing = product.start()) {
            List<Place> shards = List.of(Place.on(product.shared()), Place.on(failing));
            try (Shop shop = ShardedShop.start(ShardedShop.url(folder, shards, ""), ShardedShop.NO_POOL_IN_FRONT)) {
                shop.checkout("1-waits", Duration.ofSeconds(2));

                failing.freeze();
                shop.checkout("0-frozen", Duration.ofSeconds(3));
                await().atMost(Shop.PATIENCE)
                        .until(() -> shards.get(0).returned().contains("0-frozen"));

                failing.close();
                await().atMost(Shop.PATIENCE)
                        .untilAsserted(() -> assertThat(shop.health().getDetails())
                                .containsEntry("databases", Map.of("ds_1", List.of("database_unavailable"))));
                assertThat(shop.health().getStatus().getCode()).isEqualTo("DEGRADED");
                assertThatThrownBy(() -> shop.timeouts().place(NewOrder.of("1-refused")))
                        .isInstanceOf(DataAccessException.class);
                shop.checkout("0-down", Shop.SOON);
                await().atMost(Shop.PATIENCE)
                        .until(() -> shards.get(0).returned().contains("0-down"));

                failing.restart();
                await().atMost(Shop.PATIENCE)
                        .untilAsserted(
                                () -> assertThat(shards.get(1).returned()).containsExactly("1-waits"));
                assertThat(shards.get(1).orders()).containsExactly("1-waits");
            }
        }
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_TEST)
    void aShopThatIsKilledInABurstGivesEachStockBackOnce(DatabaseProduct product)
            throws IOException, InterruptedException {
        try (DatabaseServer second = product.start()) {
            List<Place> shards = List.of(Place.on(product.shared()), Place.on(second));
            String url = ShardedShop.url(folder, shards, "");
            Process process = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-cp",
                            System.getProperty("java.class.path"),
                            ShardedShop.class.getName(),
                            url,
                            Integer.toString(BURST))
                    .redirectErrorStream(true)
                    .redirectOutput(folder.resolve("shop.log").toFile())
                    .start();
            try {
                await().atMost(Duration.ofMinutes(3))
                        .failFast("The shop has exited", () -> !process.isAlive())
                        .pollInterval(Duration.ofMillis(20))
                        .until(() -> shards.stream()
                                        .allMatch(shard -> shard.returned().size() > BURST / 20)
                                && shards.get(0).count("shop_order WHERE returned = 0") > 0);
            } finally {
                process.destroyForcibly().waitFor();
            }
            assertThat(shards.get(0).returned().size())
                    .as("handled before the kill")
                    .isLessThan(BURST / 2);

            try (Shop shop = ShardedShop.start(url, ShardedShop.NO_POOL_IN_FRONT)) {
                await().atMost(Shop.PATIENCE)
                        .until(() -> shards.stream()
                                .allMatch(shard -> shard.count("shop_order WHERE returned = 0")
                                                + shard.count("order_timeout_outbox")
                                        == 0));
                assertThat(shop.bean(OrderTimeoutOperations.class).failed(1)).isEmpty();
            }
            for (Place shard : shards) {
                assertThat(shard.returned())
                        .hasSize((int) shard.count("shop_order"))
                        .containsExactlyInAnyOrderElementsOf(shard.orders());
            }
        }
    }
}

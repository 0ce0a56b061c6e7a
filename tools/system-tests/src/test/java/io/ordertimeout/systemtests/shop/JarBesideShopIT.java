package io.ordertimeout.systemtests.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.systemtests.testing.Api;
import io.ordertimeout.systemtests.testing.Service;
import io.ordertimeout.systemtests.testing.shop.Item;
import io.ordertimeout.systemtests.testing.shop.ShopProcess;
import io.ordertimeout.systemtests.testing.shop.ShopTables;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** The jar runs on the database of a shop with the starter. One story, since each start of a JVM takes seconds. */
@Tag("slow")
class JarBesideShopIT {
    private static final String TEA = Item.TEA.receiver();
    private static final String COUPONS = Item.COUPON.receiver();

    private final Service jar = new Service();
    private final Api api = jar.api();
    private ShopProcess shop;
    private ShopTables tables;

    @AfterEach
    void killBoth() {
        jar.close();
        if (shop != null) {
            shop.close();
        }
    }

    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_SLOW_TEST)
    void anOperatorRunsTheShopsOrdersAndHandlersThroughTheJar(DatabaseProduct product) {
        DatabaseServer server = product.shared();
        String schema = server.newSchema();
        tables = ShopTables.create(server, schema);
        shop = new ShopProcess(server, schema)
                .flag("order-timeout.handlers.retry-delays", "50ms")
                .flag("shop.coupons.fail-for", "broken")
                .launch();
        jar.on(server, schema).start();
        shop.awaitReady();

        theJarShowsTheShopsOrders();
        whatTheJarCancelsReachesTheHandlers();
        String dead = aFailingHandlersDeliveryShowsAsDead();
        aTimeoutWaitsWhileTheShopIsDown(dead);
        aReplayRunsOnlyTheHandlerThatIsNotDone(dead);
        anAbsentHandlerCanBeForgotten();
    }

    private void theJarShowsTheShopsOrders() {
        assertThat(List.of("paid", "requested", "broken", "timed-out", "after-replay", "unheard"))
                .allMatch(id -> shop.checkout(id, Duration.ofHours(1)));
        assertThat(shop.pay("paid")).isTrue();

        assertThat(api.order("paid").get("paymentId").asString()).isEqualTo("payment-paid");
        assertThat(texts("/v1/orders?status=PENDING", "items", "id"))
                .containsExactlyInAnyOrder("requested", "broken", "timed-out", "after-replay", "unheard");
    }

    private void whatTheJarCancelsReachesTheHandlers() {
        cancel("requested");

        awaitReleases(Item.TEA, "requested");
        awaitReleases(Item.COUPON, "requested");
    }

    private String aFailingHandlersDeliveryShowsAsDead() {
        cancel("broken");

        eventually(() -> assertThat(texts("/v1/deliveries?status=DEAD", "items", "webhook"))
                .containsExactly(COUPONS));
        JsonNode dead = api.get("/v1/deliveries").expect(200).at("/items/0");
        assertThat(dead.get("attempts").asInt()).isEqualTo(2);
        assertThat(dead.get("lastError").asString()).contains("IllegalStateException");
        eventually(() -> assertThat(
                        api.get("/v1/status").expect(200).get("webhooks").values())
                .extracting(each -> each.get("name").asString() + " " + each.get("dead"))
                .containsExactlyInAnyOrder(TEA + " 0", COUPONS + " 1"));
        awaitReleases(Item.TEA, "requested", "broken");
        awaitReleases(Item.COUPON, "requested");
        return dead.get("id").asString();
    }

    private void aTimeoutWaitsWhileTheShopIsDown(String dead) {
        shop.process().stop();
        api.put("/v1/orders/timed-out/expiry", Map.of("timeout", "1ms")).expect(200);

        assertThat(api.awaitStatus("timed-out", "CANCELLED").get("cancelReason").asString())
                .isEqualTo("TIMEOUT");
        awaitAbsent(TEA, COUPONS);
        api.post("/v1/deliveries/" + dead + "/replay", null).expect(409);

        shop.flag("shop.coupons.fail-for", "").start();
        awaitReleases(Item.TEA, "requested", "broken", "timed-out");
        awaitReleases(Item.COUPON, "requested", "timed-out");
        awaitAbsent();
    }

    private void aReplayRunsOnlyTheHandlerThatIsNotDone(String dead) {
        // Clients differ in whether they encode the name's : and @.
        api.post("/v1/deliveries/" + URLEncoder.encode(dead, StandardCharsets.UTF_8) + "/replay", null)
                .expect(200);
        awaitReleases(Item.COUPON, "requested", "timed-out", "broken");
        assertThat(texts("/v1/deliveries", "items", "id")).isEmpty();

        List<JsonNode> done = List.copyOf(api.get("/v1/orders/broken/events")
                .expect(200)
                .at("/items/0/deliveries")
                .values());
        assertThat(done).extracting(each -> each.get("webhook").asString()).containsExactly(TEA, COUPONS);
        for (JsonNode delivery : done) {
            JsonNode replayed = api.post("/v1/deliveries/" + delivery.get("id").asString() + "/replay", null)
                    .expect(200);
            assertThat(replayed.get("status").asString()).isEqualTo("DELIVERED");
        }
        for (String name : List.of(TEA, COUPONS)) {
            JsonNode missed = api.post("/v1/webhooks/" + name + "/replay", Map.of("since", "2000-01-01T00:00:00Z"))
                    .expect(200);
            assertThat(missed.get("replayed").asInt()).isZero();
        }
        // A repeat would have been due before this one.
        cancel("after-replay");
        for (Item item : Item.values()) {
            awaitReleases(item, "requested", "timed-out", "broken", "after-replay");
            assertThat(tables.stock(item)).isEqualTo(ShopTables.INITIAL_STOCK - 2);
        }
    }

    private void anAbsentHandlerCanBeForgotten() {
        api.call("DELETE", "/v1/webhooks/" + COUPONS, null).expect(409);
        shop.process().stop();
        cancel("unheard");
        awaitAbsent(TEA, COUPONS);

        api.call("DELETE", "/v1/webhooks/" + COUPONS, null).expect(204);

        awaitAbsent(TEA);
        api.call("DELETE", "/v1/webhooks/" + COUPONS, null).expect(404);
    }

    private void cancel(String id) {
        api.post("/v1/orders/" + id + "/cancel", null).expect(200);
    }

    private void awaitReleases(Item item, String... ids) {
        eventually(() -> assertThat(tables.releases(item)).containsExactlyInAnyOrder(ids));
    }

    private void awaitAbsent(String... handlers) {
        eventually(() -> assertThat(
                        api.get("/v1/status").expect(200).get("reasons").values())
                .filteredOn(reason -> reason.get("code").asString().equals("receiver_absent"))
                .extracting(reason -> reason.get("cure").asString().replaceFirst(".*DELETE /v1/webhooks/", ""))
                .containsExactlyInAnyOrder(handlers));
    }

    private List<String> texts(String path, String list, String field) {
        return api.get(path).expect(200).get(list).values().stream()
                .map(item -> item.get(field).asString())
                .toList();
    }

    private static void eventually(ThrowingRunnable assertion) {
        await().atMost(Duration.ofSeconds(40)).untilAsserted(assertion);
    }
}

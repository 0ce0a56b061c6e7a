package io.ordertimeout.systemtests.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.adapter.redis.testing.RedisServer;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.spring.settings.Backend;
import io.ordertimeout.spring.testing.Concurrently;
import io.ordertimeout.spring.testing.ServiceInstance;
import io.ordertimeout.systemtests.testing.Api;
import io.ordertimeout.systemtests.testing.Service;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Orders that are pending when the service stops. */
@Tag("slow")
class RestartIT {
    @Test
    void cancelsWhatFellDueAfterAKillOnTheEmbeddedDatabase() {
        try (Service service =
                new Service().variable("TZ", "Pacific/Kiritimati").start()) {
            Api api = service.api();
            api.placeMany("A", 200, Map.of("timeout", "5s"));
            Instant due = Instant.now().plusSeconds(5);
            service.close();
            await().until(() -> Instant.now().isAfter(due));

            // The zone moves by 25 hours meanwhile, which must change nothing.
            service.variable("TZ", "Pacific/Pago_Pago").start();

            List<JsonNode> events = await().atMost(Duration.ofMinutes(1)).until(api::events, all -> all.size() >= 200);
            assertThat(events)
                    .extracting(event -> event.at("/data/id").asString())
                    .hasSize(200)
                    .doesNotHaveDuplicates();
            assertThat(events).allSatisfy(event -> {
                assertThat(event.get("type").asString()).isEqualTo("order.cancelled");
                assertThat(Instant.parse(event.at("/data/closedAt").asString())).isBetween(due, Instant.now());
            });
        }
    }

    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_SLOW_TEST)
    void anyBackendTakesOverFromAnyOther(DatabaseProduct product) {
        try (RedisServer redis = RedisServer.start()) {
            Backend[] all = Backend.values();
            int pairs = all.length * (all.length - 1);

            List<List<Order>> ended = Concurrently.run(
                    pairs,
                    pairs,
                    pair -> handOver(
                            all[pair % all.length],
                            all[(pair + 1 + pair / all.length) % all.length],
                            product.shared(),
                            redis));

            assertThat(ended)
                    .allSatisfy(
                            orders -> assertThat(orders).allMatch(order -> order.status() == OrderStatus.CANCELLED));
        }
    }

    private static List<Order> handOver(Backend from, Backend to, DatabaseServer server, RedisServer redis) {
        String schema = server.newSchema();
        try (ServiceInstance before = new ServiceInstance(from, server, schema, redis.url())) {
            Instant now = before.now();
            before.place("A", 100, i -> now.plusMillis(50L * i));
        }
        try (ServiceInstance after = new ServiceInstance(to, server, schema, redis.url())) {
            List<Order> orders = after.awaitEachEndedOnce(100);
            assertThat(orders)
                    .as("%s after %s", to, from)
                    .anyMatch(order -> !order.firedBy().name().equals(from.label()));
            return orders;
        }
    }
}

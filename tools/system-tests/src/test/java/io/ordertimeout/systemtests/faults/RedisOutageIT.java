package io.ordertimeout.systemtests.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.adapter.redis.testing.RedisCluster;
import io.ordertimeout.adapter.redis.testing.RedisServer;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.spring.settings.Backend;
import io.ordertimeout.spring.testing.ServiceInstance;
import io.ordertimeout.systemtests.testing.Api;
import io.ordertimeout.systemtests.testing.Service;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What a shop and an operator see while Redis fails. */
@Tag("slow")
class RedisOutageIT {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @Test
    void startsWithoutRedisSweepsWhileDegradedAndRecoversUnaided() {
        try (RedisServer redis = RedisServer.start("--rename-command", "CONFIG", "PROVIDERS-CONFIG");
                Service service = new Service().set("redis.url", redis.url())) {
            redis.kill();
            Api api = service.start().api();
            assertSweepsWhileDegraded(api, "redis_unreachable", "Check that Redis runs");

            redis.restart();
            assertSweepsWhileDegraded(api, "redis_no_notifications", "Add Ex to notify-keyspace-events");

            redis.run("PROVIDERS-CONFIG", "set", "notify-keyspace-events", "Ex");
            await().atMost(PATIENCE)
                    .until(() -> health(api).get("status").asString().equals("UP"));
            AtomicInteger tries = new AtomicInteger();
            await().atMost(PATIENCE)
                    .until(() ->
                            firedBy(api, "healthy-" + tries.incrementAndGet()).equals("redis"));
            assertThat(service.process().log())
                    .containsOnlyOnce("Check that Redis runs")
                    .containsOnlyOnce("Add Ex to notify-keyspace-events");
        }
    }

    @Test
    void cancelsEachOrderOnceThroughAClusterFailover() {
        try (RedisCluster cluster = RedisCluster.start()) {
            RedisServer replica = cluster.addReplicaOf(cluster.node(0));
            DatabaseServer database = DatabaseProduct.MARIADB.shared();
            try (ServiceInstance instance =
                    new ServiceInstance(Backend.REDIS, database, database.newSchema(), cluster.url())) {
                Instant now = instance.now();
                instance.place("A", 300, i -> now.plusMillis(1_000 + 10L * i));
                await().atMost(PATIENCE)
                        .until(() -> !instance.events(EventType.ORDER_CANCELLED).isEmpty());

                cluster.node(0).kill();

                instance.awaitEachEndedOnce(300);
                await().atMost(PATIENCE).until(() -> replica.run("role").startsWith("master"));
                // Sixty keys all but surely reach every master, the new one too.
                AtomicInteger total = new AtomicInteger(300);
                await().atMost(PATIENCE).pollInSameThread().until(() -> {
                    String round = "round" + total.get() + "-";
                    instance.place(round, 60, i -> instance.now().plusMillis(200));
                    return instance.awaitEachEndedOnce(total.addAndGet(60)).stream()
                            .filter(order -> order.id().startsWith(round))
                            .allMatch(order -> order.firedBy().name().equals("redis"));
                });
            }
        }
    }

    @Test
    void cancelsEachOrderOnceAndNoneEarlyThoughAnotherDeploymentUsesTheSameKeys() {
        DatabaseServer database = DatabaseProduct.MARIADB.shared();
        try (RedisServer redis = RedisServer.start();
                ServiceInstance production =
                        new ServiceInstance(Backend.REDIS, database, database.newSchema(), redis.url(), "same:");
                ServiceInstance staging =
                        new ServiceInstance(Backend.REDIS, database, database.newSchema(), redis.url(), "same:")) {
            Instant now = production.now();
            production.place("A", 100, i -> now.plusMillis(2_000 + 10L * i));
            staging.place("A", 100, i -> now.plusMillis(1_000 + 10L * i));

            production.awaitEachEndedOnce(100);
            staging.awaitEachEndedOnce(100);
        }
    }

    private static void assertSweepsWhileDegraded(Api api, String code, String cure) {
        JsonNode reason = await().atMost(PATIENCE)
                .until(
                        () -> api.get("/v1/status").expect(200).at("/reasons/0"),
                        first -> first.path("code").asString("").equals(code));
        assertThat(reason.get("cure").asString()).contains(cure);
        assertThat(health(api).get("status").asString()).isEqualTo("DEGRADED");
        assertThat(firedBy(api, code)).isEqualTo("sweep");
    }

    private static JsonNode health(Api api) {
        return api.get("/actuator/health").expect(200);
    }

    private static String firedBy(Api api, String id) {
        api.place(id, "200ms");
        return api.awaitStatus(id, "CANCELLED").get("firedBy").asString();
    }
}

package io.ordertimeout.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.redis.testing.RedisCluster;
import io.ordertimeout.adapter.redis.testing.RedisSentinel;
import io.ordertimeout.adapter.redis.testing.RedisServer;
import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringBootVersion;

/** The Redis backend with the shop's own settings, on the Lettuce of the shop's Spring Boot. */
class RedisBackendTest {
    private static final String PREFIX =
            SpringBootVersion.getVersion().startsWith("2.") ? "spring.redis." : "spring.data.redis.";

    @Test
    void aSingleServerFiresTheOrder() throws Exception {
        try (RedisServer redis = RedisServer.start("--requirepass", "p@ss/word")) {
            assertFiredByRedis("host=127.0.0.1", "port=" + redis.port(), "database=3", "password=p@ss/word");
        }
    }

    @Test
    void theMasterThatASentinelNamesFiresTheOrder() throws Exception {
        try (RedisSentinel group = RedisSentinel.start()) {
            group.sentinel().run("acl", "setuser", "default", ">p@ss+1");
            assertFiredByRedis(
                    "sentinel.master=shop",
                    "sentinel.nodes=127.0.0.1:" + group.sentinel().port(),
                    "sentinel.password=p@ss+1");
        }
    }

    @Test
    void aClusterFiresTheOrder() throws Exception {
        try (RedisCluster cluster = RedisCluster.start()) {
            assertFiredByRedis("cluster.nodes=127.0.0.1:" + cluster.node(0).port());
        }
    }

    private static void assertFiredByRedis(String... settings) throws Exception {
        try (RunningShop running = new RunningShop(RunningShop.on(DatabaseProduct.MARIADB, Persistence.JDBC_TEMPLATE)
                .properties("order-timeout.backend=redis")
                .properties(Arrays.stream(settings).map(PREFIX::concat).toArray(String[]::new))
                .run())) {
            await().atMost(Duration.ofSeconds(30))
                    .untilAsserted(() ->
                            assertThat(running.actuator("health/timeouts")).contains("\"UP\""));

            running.bean(Shop.class).checkout("unpaid", Duration.ofSeconds(3), () -> {});

            await().atMost(Duration.ofSeconds(30)).until(() -> running.stock() == 10);
            assertThat(running.count("order_timeout.lateness?tag=fired_by:redis"))
                    .isEqualTo(1);
        }
    }
}

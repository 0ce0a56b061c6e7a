package io.ordertimeout.sharding;

import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.spring.NewOrder;
import io.ordertimeout.spring.OrderDatabases;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** The shop on ShardingSphere-JDBC, through its driver, as its manual sets it up for Spring Boot. */
final class ShardedShop {

    /** Takes the place of Boot's pool in front of ShardingSphere, which has a pool for each shard. */
    static final String NO_POOL_IN_FRONT =
            "spring.datasource.type=org.springframework.jdbc.datasource.SimpleDriverDataSource";

    private static final String SHARDING = """
        - !SHARDING
          tables:
            shop_order:
              actualDataNodes: ds_${0..1}.shop_order
              databaseStrategy:
                standard: {shardingColumn: shard, shardingAlgorithmName: by_shard}
          shardingAlgorithms:
            by_shard:
              type: INLINE
              props: {algorithm-expression: "ds_${shard}"}
        """;

    static class Shards implements OrderDatabases {
        @Override
        public List<String> names() {
            return List.of("ds_0", "ds_1");
        }

        @Override
        public String databaseOf(String orderId) {
            return "ds_" + Shop.shardOf(orderId);
        }
    }

    private ShardedShop() {}

    /** As a process to kill: it places a burst that falls due at once, and runs on. */
    public static void main(String[] arguments) {
        Shop shop = start(arguments[0], NO_POOL_IN_FRONT);
        Instant due = Instant.now().plusSeconds(1);
        for (int n = 0; n < Integer.parseInt(arguments[1]); n++) {
            shop.checkout(NewOrder.of(n % 2 + "-" + n).expiresAt(due));
        }
    }

    static Shop start(String url, String... settings) {
        return Shop.start(context -> context.registerBean(Shards.class), settingsFor(url, settings));
    }

    static String[] settingsFor(String url, String... more) {
        return Stream.concat(
                        Stream.of(
                                "spring.datasource.url=" + url,
                                "spring.datasource.driver-class-name=org.apache.shardingsphere.driver.ShardingSphereDriver"),
                        Stream.of(more))
                .toArray(String[]::new);
    }

    /** Writes ShardingSphere's settings for two shards, and returns their URL. */
    static String url(Path folder, List<Place> shards, String moreRules) throws IOException {
        StringBuilder yaml = new StringBuilder(
                "databaseName: shop" + UUID.randomUUID().toString().replace("-", "") + "\ndataSources:\n");
        for (Place shard : shards) {
            yaml.append(
                    """
          ds_%d:
            dataSourceClassName: com.zaxxer.hikari.HikariDataSource
            jdbcUrl: "%s"
            username: %s
            password: %s
            maximumPoolSize: 12
            minimumIdle: 1
            connectionTimeout: 2000
        """.formatted(shards.indexOf(shard), shard.url(), DatabaseServer.USER, DatabaseServer.PASSWORD));
        }
        Path file = Files.writeString(
                Files.createTempFile(folder, "sharding", ".yaml"), yaml + "rules:\n" + SHARDING + moreRules);
        return "jdbc:shardingsphere:absolutepath:" + file;
    }
}

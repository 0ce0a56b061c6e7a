package io.ordertimeout.benchmarks.contender;

import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.benchmarks.environment.Checks;
import io.ordertimeout.benchmarks.environment.JavaProcess;
import io.ordertimeout.benchmarks.environment.Servers;
import io.ordertimeout.benchmarks.environment.TrialStorage;
import io.ordertimeout.benchmarks.environment.Waits;
import io.ordertimeout.benchmarks.http.LoopbackClient;
import io.ordertimeout.benchmarks.product.ProbeReader;
import io.ordertimeout.benchmarks.product.RequestBodies;
import io.ordertimeout.benchmarks.shop.ShopOrders;
import io.ordertimeout.benchmarks.shop.app.ShardedShopApplication;
import io.ordertimeout.benchmarks.shop.app.ShopApplication;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The process of the shop with several databases, and their schemas. */
public final class RunningShardedShop implements AutoCloseable {

    /** What stands between the shop and its databases. Each database has a pool of Boot's default size. */
    public enum Stack {
        /** Nothing, and no {@code OrderDatabases} bean. */
        PLAIN_POOL,
        ROUTING_DATA_SOURCE,
        SHARDINGSPHERE
    }

    private static final String SHARDED_TABLE = """
            %1$s:
              actualDataNodes: ds_${0..%3$d}.%1$s
              databaseStrategy:
                standard: {shardingColumn: %2$s, shardingAlgorithmName: by_%2$s}
        """;

    private final List<TrialStorage> databases;
    private final JavaProcess jvm;
    private final LoopbackClient http;

    public RunningShardedShop(Servers servers, Stack stack, int count) {
        databases = Stream.generate(servers::newStorage).limit(count).toList();
        databases.forEach(ShopOrders::createTables);
        try {
            jvm = new JavaProcess(arguments(stack), ShopApplication.READY);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        http = new LoopbackClient(jvm.port());
    }

    public List<TrialStorage> databases() {
        return databases;
    }

    public JavaProcess jvm() {
        return jvm;
    }

    public LoopbackClient http() {
        return http;
    }

    public void place(List<OrderToPlace> batch) {
        http.post("/v1/orders/batch", RequestBodies.batch(batch));
    }

    /** Waits for so many more of the shop's commits, and returns their times in order. Fails for a repeat. */
    public List<Instant> awaitCommits(int orders) {
        List<Instant> commits = new ArrayList<>();
        Waits.until(Duration.ofMinutes(3), () -> {
            new ProbeReader(http).drain(Duration.ofMillis(200), (id, firedBy, at) -> commits.add(at));
            return commits.size() >= orders;
        });
        Checks.same("Orders that the shop has cancelled", orders, commits.size());
        return commits.stream().sorted().toList();
    }

    @Override
    public void close() {
        http.close();
        jvm.close();
        databases.forEach(TrialStorage::close);
    }

    private List<String> arguments(Stack stack) throws IOException {
        String classPath = System.getProperty("java.class.path");
        if (stack == Stack.SHARDINGSPHERE) {
            classPath += ":" + Files.readString(Path.of(System.getProperty("bench.sharding")));
        }
        List<String> arguments = new ArrayList<>(List.of(
                "-cp",
                classPath,
                ShardedShopApplication.class.getName(),
                "--spring.config.name=none",
                "--spring.main.web-application-type=none",
                "--logging.level.root=warn"));
        String declared = "--" + ShardedShopApplication.DATABASES + "=" + databases.size();
        arguments.addAll(
                switch (stack) {
                    case PLAIN_POOL ->
                        List.of(
                                "--spring.datasource.url=" + databases.get(0).shopUrl(),
                                "--spring.datasource.username=" + DatabaseServer.USER,
                                "--spring.datasource.password=" + DatabaseServer.PASSWORD);
                    case ROUTING_DATA_SOURCE ->
                        List.of(
                                declared,
                                "--" + ShardedShopApplication.ROUTED_URLS + "="
                                        + databases.stream()
                                                .map(TrialStorage::shopUrl)
                                                .collect(Collectors.joining(",")));
                    case SHARDINGSPHERE ->
                        List.of(
                                declared,
                                "--spring.datasource.type=org.springframework.jdbc.datasource.SimpleDriverDataSource",
                                "--spring.datasource.driver-class-name=org.apache.shardingsphere.driver.ShardingSphereDriver",
                                "--spring.datasource.url=jdbc:shardingsphere:absolutepath:"
                                        + Files.writeString(
                                                Path.of("sharding.yaml").toAbsolutePath(), shardingRules()));
                });
        return arguments;
    }

    private String shardingRules() {
        StringBuilder yaml = new StringBuilder("dataSources:\n");
        for (TrialStorage database : databases) {
            yaml.append(
                    "  ds_%d: {dataSourceClassName: com.zaxxer.hikari.HikariDataSource, jdbcUrl: '%s', username: %s, password: %s, maximumPoolSize: 10, minimumIdle: 10}\n"
                            .formatted(
                                    databases.indexOf(database),
                                    database.shopUrl(),
                                    DatabaseServer.USER,
                                    DatabaseServer.PASSWORD));
        }
        int last = databases.size() - 1;
        return yaml + "rules:\n- !SHARDING\n  tables:\n" + SHARDED_TABLE.formatted("shop_orders", "id", last)
                + SHARDED_TABLE.formatted("shop_events", "order_id", last) + """
          shardingAlgorithms:
            by_id: {type: INLINE, props: {algorithm-expression: "ds_${id[0]}"}}
            by_order_id: {type: INLINE, props: {algorithm-expression: "ds_${order_id[0]}"}}
        """;
    }
}

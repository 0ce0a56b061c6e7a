package io.ordertimeout.systemtests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.adapter.redis.testing.RedisServer;
import io.ordertimeout.domain.testing.ServerProcess;
import io.ordertimeout.systemtests.testing.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The packaged command, on servers that a shop and its service also use. */
@Tag("slow")
class CompareIT {
    private static final String REDIS_PASSWORD = "milk-no-sugar";

    private static RedisServer redis;

    @TempDir
    Path home;

    private DatabaseServer database;
    private String schema;

    @BeforeAll
    static void startTheShopsRedis() {
        redis = RedisServer.start("--notify-keyspace-events", "Kg");
        redis.run("set", "order-timeout:order:A1", "", "ex", "3600");
        redis.run("acl", "setuser", "shop", "on", ">" + REDIS_PASSWORD, "~*", "&*", "+@all");
    }

    @AfterAll
    static void stopRedis() {
        redis.close();
    }

    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_SLOW_TEST)
    void faultsReallyHappenAndOnlyItsOwnTablesAndKeysAreTouched(DatabaseProduct product) throws Exception {
        ServerProcess run = onTheShopsServers(
                product,
                "--variants=redis,textbook-redis",
                "--scenarios=steady,redis-cut,redis-loss",
                "--rate=20",
                "--backlog=20",
                "--burst=10",
                "--duration=1s",
                "--wait=2s");
        int status = run.awaitExit();

        assertThat(home.resolve("compare-report/results.json")).as(run::log).exists();
        // A loaded machine may make a backend late, and the status must then say so.
        assertThat(status).isEqualTo(run.log().contains("broke the promise") ? 1 : 0);
        for (String scenario : List.of("steady", "redis-cut", "redis-loss")) {
            JsonNode backend = result("redis", scenario);
            assertThat(backend.get("due").asInt()).isPositive();
            assertThat(backend.at("/latenessMs/p99").isNumber()).isTrue();
            assertThat(backend.get("sqlPerOrder").asDouble()).isPositive();
            assertThat(backend.get("redisPerOrder").asDouble()).isPositive();
            assertThat(List.of("missed", "early", "duplicates"))
                    .allSatisfy(count -> assertThat(backend.get(count).asInt()).isZero());
        }
        assertThat(result("textbook-redis", "steady").get("missed").asInt()).isZero();
        assertThat(result("textbook-redis", "redis-cut").get("missed").asInt()).isPositive();
        assertThat(result("textbook-redis", "redis-loss").get("missed").asInt()).isPositive();
        assertTheShopIsAsItWas();
        for (String file : List.of("report.html", "results.json", "summary.md")) {
            assertThat(Files.readString(home.resolve("compare-report").resolve(file)) + run.log())
                    .doesNotContain(REDIS_PASSWORD, DatabaseServer.PASSWORD);
        }
    }

    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_TEST)
    void cleansUpWhenItIsStopped(DatabaseProduct product) throws Exception {
        ServerProcess run = onTheShopsServers(product, "--variants=redis", "--scenarios=restart", "--duration=2m");
        await().atMost(Duration.ofMinutes(2))
                .until(() ->
                        redis.run("keys", "order-timeout-compare:*:order:*").contains("order:"));
        assertThat(tablesAndViews()).hasSizeGreaterThan(1);
        List<ProcessHandle> children = childJvms(run);
        assertThat(children)
                .hasSize(2)
                .allSatisfy(child -> assertThat(child.info().commandLine().orElseThrow())
                        .doesNotContain(REDIS_PASSWORD, DatabaseServer.PASSWORD));

        run.stop();

        assertThat(children).noneMatch(ProcessHandle::isAlive);
        assertThat(run.log()).contains("Stopped.");
        assertTheShopIsAsItWas();
    }

    @Test
    void aRestartKillsTheJvmSoOnlyWhatIsInTheDatabaseSurvives() throws IOException {
        Path temporary = Files.createDirectory(home.resolve("tmp"));

        ServerProcess run = compare(
                Map.of(),
                List.of(
                        "--variants=polling,textbook-delay-queue",
                        "--scenarios=restart,redis-loss",
                        "--duration=1s",
                        "--wait=2s"));
        run.awaitExit();

        assertThat(home.resolve("compare-report/results.json")).as(run::log).exists();
        assertThat(List.of("missed", "early", "duplicates"))
                .allSatisfy(count -> assertThat(
                                result("polling", "restart").get(count).asInt())
                        .isZero());
        assertThat(result("polling", "redis-loss").get("status").asString()).isEqualTo("n/a");
        assertThat(run.log()).contains("Restart max late", "| n/a");
        assertThat(result("polling", "restart").get("downMs").asInt()).isPositive();
        assertThat(result("textbook-delay-queue", "restart").get("missed").asInt())
                .isPositive();
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void noChildJvmOutlivesAKillOfTheCommand() throws IOException {
        Files.createDirectory(home.resolve("tmp"));
        // With no redis-server on the PATH, the JVMs are its only children.
        ServerProcess run = compare(
                Map.of("PATH", home.toString()),
                List.of("--variants=batched-cron", "--scenarios=restart", "--duration=2m"));
        List<ProcessHandle> children =
                await().atMost(Duration.ofMinutes(2)).until(() -> childJvms(run), found -> found.size() == 2);

        run.signal("KILL");

        // Not isAlive: in a container nobody may collect a dead orphan. It has lost its command line, though.
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(children)
                        .allSatisfy(
                                child -> assertThat(child.info().commandLine()).isEmpty()));
    }

    @Test
    void withoutAnyRedisItSaysHowToGetOneAndIgnoresTheServicesSettings() throws IOException {
        Path temporary = Files.createDirectory(home.resolve("tmp"));
        Files.writeString(home.resolve("application.yml"), "order-timeout.redis.url: " + redis.url());

        ServerProcess run = compare(
                Map.of("PATH", home.toString(), "ORDER_TIMEOUT_REDIS_URL", redis.url()),
                List.of("--variants=redis,batched-cron", "--scenarios=burst", "--burst=10"));

        assertThat(run.awaitExit()).as(run::log).isZero();
        assertThat(result("redis", "burst").get("status").asString()).isEqualTo("not run");
        assertThat(result("batched-cron", "burst").get("perSecond").asDouble()).isPositive();
        assertThat(run.log()).contains("not run", "pass --redis-url");
        assertThat(temporary).isEmptyDirectory();
    }

    private ServerProcess onTheShopsServers(DatabaseProduct product, String... flags) throws IOException {
        database = product.shared();
        schema = database.newSchema();
        database.execute(schema, "CREATE TABLE order_timeout_orders AS SELECT 'A1' AS id");
        Files.createDirectory(home.resolve("tmp"));
        List<String> all = new ArrayList<>(List.of(flags));
        all.add("--redis-url=redis://shop:" + REDIS_PASSWORD + "@127.0.0.1:" + redis.port());
        all.add("--jdbc-url=" + database.url(schema));
        all.add("--jdbc-user=" + DatabaseServer.USER);
        all.add("--jdbc-password=" + DatabaseServer.PASSWORD);
        return compare(Map.of(), all);
    }

    private ServerProcess compare(Map<String, String> variables, List<String> flags) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + home.resolve("tmp"),
                "-jar",
                Service.jar().toString(),
                "compare"));
        command.addAll(flags);
        ProcessBuilder builder = new ProcessBuilder(command).directory(home.toFile());
        builder.environment().putAll(variables);
        return ServerProcess.start(builder, home.resolve("compare.log"));
    }

    private static List<ProcessHandle> childJvms(ServerProcess run) {
        return ProcessHandle.of(run.pid()).stream()
                .flatMap(ProcessHandle::children)
                .filter(child -> child.info().commandLine().orElse("").contains("ChildMain"))
                .toList();
    }

    private JsonNode result(String variant, String scenario) {
        return JsonMapper.shared()
                .readTree(home.resolve("compare-report/results.json"))
                .get("results")
                .valueStream()
                .filter(row -> row.get("variant").asString().equals(variant)
                        && row.get("scenario").asString().equals(scenario))
                .findFirst()
                .orElseThrow();
    }

    private void assertTheShopIsAsItWas() {
        assertThat(tablesAndViews()).containsExactly("order_timeout_orders");
        assertThat(database.sql(schema).queryForList("SELECT id FROM order_timeout_orders", String.class))
                .containsExactly("A1");
        assertThat(redis.run("keys", "*").lines()).containsExactly("order-timeout:order:A1");
        assertThat(redis.run("config", "get", "notify-keyspace-events").lines()).contains("gK");
    }

    private List<String> tablesAndViews() {
        return database.sql(schema)
                .queryForList(
                        "SELECT table_name FROM information_schema.tables WHERE table_schema IN (?, 'public')",
                        String.class,
                        schema);
    }
}

package io.ordertimeout.systemtests.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.adapter.web.client.testing.Receiver;
import io.ordertimeout.domain.testing.ServerProcess;
import io.ordertimeout.systemtests.testing.Api;
import io.ordertimeout.systemtests.testing.Service;
import io.ordertimeout.systemtests.upgrade.Installation.Instance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import tools.jackson.databind.JsonNode;

/** Upgrades from the real 1.0 jar, while it still runs and with a large database, and from a large database of 2.0. */
class UpgradeSoak {
    private static final int EVENTS = Integer.getInteger("soak.events");
    private static final int CLIENTS = 4;
    private static final String UPGRADED = "The tables are upgraded";
    private static final List<String> ORDER_FIELDS = List.of(
            "id",
            "status",
            "version",
            "customerId",
            "amount",
            "currency",
            "metadata",
            "createdAt",
            "expiresAt",
            "closedAt",
            "cancelReason",
            "firedBy");

    /** A page of the feed, small enough to keep a thousand of. */
    private record Page(int events, long checksum, String next) {}

    /** Release 1.0 did not run on PostgreSQL. */
    static Stream<TestDatabase> databases() {
        return TestDatabase.all().stream().filter(database -> database.server() != DatabaseProduct.POSTGRESQL);
    }

    static Stream<TestDatabase> servers() {
        return databases().filter(database -> database.server() != null);
    }

    @ParameterizedTest
    @MethodSource("databases")
    void aLargeDatabaseIsUpgradedInASmallHeapThoughKilledTwice(TestDatabase database) throws IOException {
        try (Installation shop = new Installation(database)) {
            Instance old = shop.launch(shop.release1).awaitReady();
            old.api()
                    .placeMany(
                            "order-",
                            EVENTS,
                            Map.of(
                                    "timeout",
                                    "1ms",
                                    "amount",
                                    1999,
                                    "currency",
                                    "CNY",
                                    "customerId",
                                    "顾客",
                                    "metadata",
                                    Map.of("sku", "tea")));
            await().atMost(Duration.ofMinutes(30))
                    .pollInterval(Duration.ofSeconds(1))
                    .until(() -> old.api()
                            .get("/v1/orders?status=PENDING&limit=1")
                            .expect(200)
                            .get("items")
                            .isEmpty());
            List<Page> feed = readFeed(old.api());
            assertThat(feed.stream().mapToInt(Page::events).sum()).isEqualTo(EVENTS);
            old.process().stop();

            long start = System.nanoTime();
            String log = killAt(shop, "Upgrading orders") + killAt(shop, "Upgrading events");
            Instance upgraded = shop.launch(shop.current).awaitReady();
            Duration took = Duration.ofNanos(System.nanoTime() - start);

            assertThat(readFeed(upgraded.api())).isEqualTo(feed);
            log += upgraded.process().log();
            assertThat(log).contains("Upgrading events: %d of %d rows".formatted(EVENTS, EVENTS), UPGRADED);
            upgraded.process().stop();
            assertCannotStart(shop.launch(shop.release1));
            report(String.format(
                    Locale.ROOT,
                    "%s: %,d orders and as many events upgraded in %d s, over three starts, with %d lines of progress",
                    database,
                    EVENTS,
                    took.toSeconds(),
                    log.lines().filter(line -> line.endsWith(" rows")).count()));
        }
    }

    @ParameterizedTest
    @MethodSource("io.ordertimeout.systemtests.upgrade.Story#ofRelease2")
    void aLargeDatabaseOfFormat2IsUpgradedWithinAMinuteAfterAKill(Story story) throws IOException {
        try (Receiver shop = Receiver.start();
                Service service = new Service().jvm("-Xmx256m", "-XX:+ExitOnOutOfMemoryError")) {
            DatabaseSettings settings = story.install(service);
            Format2Contents before;
            try (SingleConnectionDataSource connection = connect(settings)) {
                JdbcTemplate sql = new JdbcTemplate(connection);
                new LargeFormat2Database(sql, EVENTS).grow(story.database());
                before = Format2Contents.read(sql);
            }
            service.set("webhooks.shop.url", shop.url()).set("webhooks.shop.secret", Receiver.SECRET);

            long launched = System.nanoTime();
            if (settings.isEmbedded()) {
                Format2Kill.whileH2CopiesOrders(service.launch().process(), EVENTS);
            } else {
                Format2Kill.whileDeliveriesMove(service.launch().process(), TestDatabase.sql(settings));
            }
            long killed = System.nanoTime();
            Jar.awaitLog(service.launch().process(), "order-timeout is ready");
            Duration took = Duration.ofNanos(System.nanoTime() - killed);
            report(String.format(
                    Locale.ROOT,
                    "%s: format 2 with %,d orders, %,d events and %,d dead, %,d retrying and %,d unsent deliveries was killed after %.1f s, and ready %.1f s later",
                    story.database(),
                    before.orders(),
                    before.events(),
                    before.dead().size(),
                    before.retrying().size(),
                    before.unsent().size(),
                    (killed - launched) / 1e9,
                    took.toMillis() / 1e3));

            before.assertDeliveriesAreKept(service.api(), shop);
            before.assertFeedKeepsItsEndsAndGoesOn(service.api());
            service.process().stop();
            try (SingleConnectionDataSource connection = connect(settings)) {
                before.assertViewsAreWhole(new JdbcTemplate(connection));
            }
            assertThat(took).isLessThan(Duration.ofMinutes(1));
        }
    }

    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource("servers")
    void anOldInstanceThatStillRunsFailsLoudlyAndLosesNothing(TestDatabase database) throws IOException {
        Set<String> placed = ConcurrentHashMap.newKeySet();
        Set<String> paid = ConcurrentHashMap.newKeySet();
        ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
        try (Installation shop = new Installation(database)) {
            Instance old = shop.launch(shop.release1).awaitReady();
            List<CompletableFuture<Api.Answer>> clients = IntStream.range(0, CLIENTS)
                    .mapToObj(client -> CompletableFuture.supplyAsync(
                            () -> buyUntilRefused(old.api(), client + "-", placed, paid), threads))
                    .toList();
            await().atMost(Duration.ofMinutes(1)).until(() -> paid.size() > 100);
            assertThat(clients).noneMatch(CompletableFuture::isDone);

            Api api = shop.launch(shop.current).awaitReady().api();

            clients.forEach(client -> client.join().expect(503));
            old.api().post("/v1/orders", Map.of("id", "too-late")).expect(503);
            old.api().put("/v1/timers/too/late", Map.of("delay", "1h")).expect(503);
            old.api().post("/v1/timeouts/pause", null).expect(503);
            old.api().get("/v1/events").expect(503);
            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> old.api().get("/actuator/health").expect(503));
            assertThat(old.process().log()).contains("WARN");
            assertCannotStart(shop.launch(shop.release1));

            paid.forEach(
                    id -> assertThat(api.order(id).get("status").asString()).isEqualTo("PAID"));
            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(api.events().stream()
                                    .map(event -> event.at("/data/id").asString()))
                            .doesNotHaveDuplicates()
                            .containsAll(placed));
            report(String.format(
                    Locale.ROOT,
                    "%s: 1.0 took %,d orders and %,d payments until the upgrade began, then answered 503; each order ended once",
                    database,
                    placed.size(),
                    paid.size()));
        } finally {
            threads.shutdownNow();
        }
    }

    /** Every other order is paid, and the rest time out. Returns the first answer that is no success. */
    private static Api.Answer buyUntilRefused(Api api, String prefix, Set<String> placed, Set<String> paid) {
        for (int i = 0; ; i++) {
            String id = prefix + i;
            boolean pays = i % 2 == 0;
            Api.Answer answer = api.post("/v1/orders", Map.of("id", id, "timeout", pays ? "20s" : "200ms"));
            if (answer.status() != 201) {
                return answer;
            }
            placed.add(id);
            if (pays) {
                answer = api.post("/v1/orders/" + id + "/pay", Map.of("paymentId", id));
                if (answer.status() != 200) {
                    return answer;
                }
                paid.add(id);
            }
        }
    }

    /** H2 would open and close its file for each statement otherwise. */
    private static SingleConnectionDataSource connect(DatabaseSettings settings) {
        return new SingleConnectionDataSource(settings.url(), settings.username(), settings.password(), true);
    }

    /** Returns what it logged. */
    private static String killAt(Installation shop, String step) {
        ServerProcess process = shop.launch(shop.current).process();
        Jar.awaitLog(process, step);
        process.close();
        assertThat(process.log()).doesNotContain(UPGRADED);
        return process.log();
    }

    private static void assertCannotStart(Instance old) {
        assertThat(old.process().awaitExit()).as(old.process()::log).isEqualTo(1);
        assertThat(old.process().log()).contains("order-timeout cannot start");
    }

    private static List<Page> readFeed(Api api) {
        List<Page> pages = new ArrayList<>();
        JsonNode page = api.get("/v1/events?limit=1000").expect(200);
        while (!page.get("items").isEmpty()) {
            CRC32 checksum = new CRC32();
            for (JsonNode event : page.get("items")) {
                Stream.concat(
                                Stream.of("id", "type", "timestamp").map(event::get),
                                ORDER_FIELDS.stream().map(event.get("data")::get))
                        .forEach(value -> checksum.update((value + ",").getBytes(UTF_8)));
            }
            String next = page.get("next").asString();
            pages.add(new Page(page.get("items").size(), checksum.getValue(), Story.positionOf(page)));
            page = api.get("/v1/events?limit=1000&after=" + next).expect(200);
        }
        return pages;
    }

    /** Adds a line to what {@code scripts/soak upgrade} prints. */
    private static void report(String line) throws IOException {
        Files.writeString(
                Path.of("target/soak-upgrade.md"),
                "- " + line + "\n",
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
    }
}

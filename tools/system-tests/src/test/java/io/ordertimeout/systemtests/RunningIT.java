package io.ordertimeout.systemtests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.domain.testing.ServerProcess;
import io.ordertimeout.systemtests.testing.Api;
import io.ordertimeout.systemtests.testing.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Starting, refusing to start, being watched and stopping, on the packaged jar. */
class RunningIT {
    private static Service running;

    @BeforeAll
    static void start() throws IOException {
        running = new Service().variable("ORDER_TIMEOUT_BACKEND", "polling");
        Files.writeString(
                running.home().resolve("application.yml"),
                "\uFEFF# 设置\r\norder-timeout:\r\n  default-timeout: 300ms\r\n");
        running.start();
    }

    @AfterAll
    static void aShutdownAnswersWaitingReadersAndLogsNothingAmiss() {
        String end = running.api().get("/v1/events").expect(200).get("next").asString();
        CompletableFuture<Api.Answer> waiting =
                CompletableFuture.supplyAsync(() -> running.api().get("/v1/events?wait=30s&after=" + end));
        await().during(Duration.ofSeconds(3)).until(() -> !waiting.isDone());

        running.process().stop();

        assertThat(waiting.join().expect(200).get("items")).isEmpty();
        assertThat(running.process().log())
                .startsWith("20")
                .contains(running.url() + "/ with the polling backend, on H2")
                .doesNotContain("ERROR", "\tat ");
        assertThat(running.process().log().lines())
                .as("the warnings, but for that of the test that pauses")
                .filteredOn(line -> !line.contains("Health reason paused began"))
                .noneMatch(line -> line.contains("WARN"));
    }

    @Test
    void anUnpaidOrderIsCancelledToldAndMeasured() {
        Api api = running.api();
        api.post("/v1/orders", Map.of("id", "A1001")).expect(201);

        assertThat(api.awaitStatus("A1001", "CANCELLED").get("firedBy").asString())
                .isEqualTo("polling");
        assertThat(api.events())
                .extracting(event -> event.get("type").asString())
                .containsExactly("order.cancelled");
        await().untilAsserted(() -> assertThat(api.get("/actuator/prometheus").text())
                .contains("order_timeout_lateness_seconds_count{fired_by=\"polling\"} 1")
                .contains("order_timeout_endings_total{reason=\"TIMEOUT\",status=\"CANCELLED\"} 1")
                .contains("order_timeout_pending_orders 0"));
    }

    @Test
    void theAlertRulesNameOnlyMetricsThatExist() throws IOException {
        Set<String> named = Pattern.compile("order_timeout_(?!webhook|shop)\\w+")
                .matcher(Files.readString(Path.of("../../docs/alerts.yml")))
                .results()
                .map(name -> name.group())
                .collect(Collectors.toSet());

        assertThat(running.api().get("/actuator/prometheus").text().split("[\\s{]", -1))
                .containsAll(named);
        assertThat(named).isNotEmpty();
    }

    @Test
    void aPauseDegradesHealthWithoutMakingTheInstanceUnready() {
        Api api = running.api();
        api.post("/v1/timeouts/pause", null).expect(200);
        try {
            await().untilAsserted(() -> assertThat(api.get("/actuator/health")
                            .expect(200)
                            .get("status")
                            .asString())
                    .isEqualTo("DEGRADED"));
            api.get("/actuator/health/readiness").expect(200);
            assertThat(api.get("/actuator/health/liveness")
                            .expect(200)
                            .get("status")
                            .asString())
                    .isEqualTo("UP");
        } finally {
            api.post("/v1/timeouts/resume", null).expect(200);
        }
    }

    @Test
    void aBadSettingStopsTheStart() {
        assertRefused(new Service().set("backend", "kafka"), "redis, delay-queue, polling");
    }

    @Test
    void malformedYamlStopsTheStartWithoutQuotingIt() throws IOException {
        Service service = new Service();
        Files.writeString(service.home().resolve("application.yml"), "order-timeout:\n  api-keys: hunter2: x\n");

        assertRefused(service, "line 2");
    }

    @Test
    @Tag("slow")
    void aTakenPortStopsTheStart() {
        assertRefused(
                new Service().flag("server.port", running.port()), "Port " + running.port() + " is already in use");
    }

    @Test
    @Tag("slow")
    void aLockedDataFolderStopsTheStart() {
        assertRefused(new Service().set("data-dir", running.home().resolve("data")), "another process has locked");
    }

    @Test
    @Tag("slow")
    void anUnreachableDatabaseStopsTheStart() {
        String url = "jdbc:mysql://127.0.0.1:" + ServerProcess.freePort() + "/shop?password=hunter2";

        assertRefused(new Service().flag("spring.datasource.url", url), "Connection refused");
    }

    private static void assertRefused(Service service, String reason) {
        ServerProcess process = service.launch().process();

        assertThat(process.awaitExit()).isEqualTo(1);
        assertThat(process.log()).contains(reason).doesNotContain("\tat ", "hunter2");
        assertThat(process.log().lines()).hasSizeLessThan(6);
    }
}

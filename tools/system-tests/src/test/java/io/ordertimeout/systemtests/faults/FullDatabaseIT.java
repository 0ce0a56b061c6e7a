package io.ordertimeout.systemtests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.adapter.persistence.testing.MariaDbServer;
import io.ordertimeout.domain.testing.ServerProcess;
import io.ordertimeout.systemtests.testing.Api;
import io.ordertimeout.systemtests.testing.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The database fills up under load, and is then given space. Nothing that was acknowledged may be missing. */
@Tag("slow")
class FullDatabaseIT {
    @Test
    void theEmbeddedDatabase() throws IOException {
        try (Service service = new Service().start()) {
            long size = Files.size(service.home().resolve("data/order-timeout.mv.db"));
            limitFileSize(service, Long.toString(size + 1_000_000));

            fillAndFree(service, () -> limitFileSize(service, "unlimited"));
        }
    }

    @Test
    void aServer() {
        try (DatabaseServer server = MariaDbServer.start(
                        "--innodb-file-per-table=0", "--innodb-data-file-path=ibdata1:12M:autoextend:max:32M");
                Service service = new Service()) {
            String schema = server.newSchema();
            server.execute(schema, "CREATE TABLE ballast AS SELECT REPEAT('x', 4000) AS text FROM seq_1_to_1500");
            service.on(server, schema).start();

            fillAndFree(service, () -> server.execute(schema, "DROP TABLE ballast"));
        }
    }

    private static void fillAndFree(Service service, Runnable free) {
        Api api = service.api();
        HealthProbe health = new HealthProbe(api);
        int acknowledged = 0;
        while (placeLarge(api, acknowledged).status() == 200) {
            assertThat(++acknowledged).as("batches before it is full").isLessThan(500);
        }
        assertThat(acknowledged).isPositive();
        assertThat(health.awaitReason("database_full")).isEqualTo("DOWN");
        assertThat(health.isLive()).isTrue();

        free.run();

        health.awaitUp();
        for (int batch = 0; batch < acknowledged; batch++) {
            assertThat(placeLarge(api, batch).expect(200).findValues("status"))
                    .filteredOn(JsonNode::isNumber)
                    .extracting(JsonNode::asInt)
                    .hasSize(20)
                    .containsOnly(200);
        }
        api.place("afterwards", "1ms");
        api.awaitStatus("afterwards", "CANCELLED");
        service.close();
        service.start();
        assertThat(api.order("afterwards").get("status").asString())
                .as("after kill -9")
                .isEqualTo("CANCELLED");
    }

    private static Api.Answer placeLarge(Api api, int batch) {
        return api.post(
                "/v1/orders/batch",
                Map.of(
                        "orders",
                        IntStream.range(0, 20)
                                .mapToObj(i ->
                                        Map.of("id", batch + "-" + i, "metadata", Map.of("note", "x".repeat(7_000))))
                                .toList()));
    }

    /** A write past this size then fails, as on a full disk, and no file system need be mounted. */
    private static void limitFileSize(Service service, String bytes) {
        ProcessBuilder prlimit =
                new ProcessBuilder("prlimit", "--pid=" + service.process().pid(), "--fsize=" + bytes + ":");
        try (ServerProcess run = ServerProcess.start(prlimit, service.home().resolve("prlimit.log"))) {
            assertThat(run.awaitExit()).withFailMessage(run::log).isZero();
        }
    }
}

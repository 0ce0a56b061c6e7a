package io.ordertimeout.systemtests.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.adapter.redis.testing.RedisServer;
import io.ordertimeout.systemtests.testing.Api;
import io.ordertimeout.systemtests.testing.Service;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** The database is at +05:45 with the right time. The instance is at +14:00, and its clock is wrong. */
@Tag("slow")
class WrongClockIT {
    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_SLOW_TEST)
    void anInstanceTenMinutesAheadCancelsNothingEarly(DatabaseProduct product) throws IOException {
        DatabaseServer database = product.shared();
        try (RedisServer redis = RedisServer.start();
                Service service = new Service()
                        .on(database, database.newSchema())
                        .set("redis.url", redis.url())
                        .variable("TZ", "Pacific/Kiritimati")
                        .variable("LD_PRELOAD", faketimeLibrary())
                        .variable("FAKETIME", "+10m")
                        // With any other choice of these two, each timed wait in the JVM returns at once and spins.
                        .variable("FAKETIME_DONT_FAKE_MONOTONIC", "0")
                        .variable("FAKETIME_FORCE_MONOTONIC_FIX", "0")
                        .start()) {
            Api api = service.api();
            Instant start = Instant.now();
            String loggedAt = service.process()
                    .log()
                    .lines()
                    .filter(line -> line.contains("is ready"))
                    .findFirst()
                    .orElseThrow();
            assertThat(Instant.parse(loggedAt.substring(0, loggedAt.indexOf(' '))))
                    .as("its own clock")
                    .isAfter(start.plusSeconds(500));

            api.post(
                            "/v1/orders",
                            Map.of(
                                    "id",
                                    "later",
                                    "expiresAt",
                                    start.plusSeconds(300).toString()))
                    .expect(201);
            Instant due = Instant.parse(api.place("soon", "2s").get("expiresAt").asString());
            JsonNode cancelled = api.awaitStatus("soon", "CANCELLED");

            assertThat(due).isAfter(start);
            assertThat(Instant.parse(cancelled.get("closedAt").asString())).isBetween(due, Instant.now());
            assertThat(api.order("later").get("status").asString()).isEqualTo("PENDING");
        }
    }

    /** The wrapper forks, which would put the service beyond the reach of signals, so it is only asked for its library. */
    private static String faketimeLibrary() throws IOException {
        Process wrapper = new ProcessBuilder("faketime", "-m", "-f", "+0", "printenv", "LD_PRELOAD").start();
        return new String(wrapper.getInputStream().readAllBytes(), UTF_8).strip();
    }
}

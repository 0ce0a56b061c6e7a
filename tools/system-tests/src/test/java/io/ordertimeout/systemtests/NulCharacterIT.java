package io.ordertimeout.systemtests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.systemtests.testing.Api;
import io.ordertimeout.systemtests.testing.Service;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** PostgreSQL cannot hold a NUL in text, so no database is ever sent one. */
@Tag("slow")
class NulCharacterIT {
    @ParameterizedTest
    @MethodSource("io.ordertimeout.adapter.persistence.testing.TestDatabase#all")
    void isRefusedInTextAndKeptInJson(TestDatabase database) {
        try (Service service = new Service()) {
            if (database.server() != null) {
                service.on(
                        database.server().shared(), database.server().shared().newSchema());
            }
            Api api = service.start().api();
            Map<String, String> json = Map.of("note", "a\0b");
            api.post("/v1/orders", Map.of("id", "A", "metadata", json)).expect(201);
            String cursor = Base64.getUrlEncoder().withoutPadding().encodeToString("1 a\0b".getBytes(UTF_8));

            assertThat(List.of(
                            api.post("/v1/orders", Map.of("id", "a\0b")),
                            api.post("/v1/orders", Map.of("id", "B", "customerId", "a\0b")),
                            api.post("/v1/orders/A/pay", Map.of("paymentId", "a\0b")),
                            api.get("/v1/orders?cursor=" + cursor),
                            api.get("/v1/timers?kind=a%00b")))
                    .allSatisfy(refused -> assertThat(
                                    refused.expect(400).get("code").asString())
                            .isEqualTo("invalid_value"));

            assertThat(api.order("A").get("status").asString()).isEqualTo("PENDING");
            assertThat(api.order("A").get("metadata")).isEqualTo(Api.JSON.valueToTree(json));
            api.get("/v1/orders/B").expect(404);
            assertThat(service.process().log()).doesNotContain("Health reason database_");
        }
    }
}

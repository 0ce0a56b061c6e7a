package io.ordertimeout.bootstrap.api;

import static io.ordertimeout.bootstrap.api.Calls.each;
import static io.ordertimeout.bootstrap.api.Calls.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.bootstrap.testing.Api;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class DeadlinesIT {
    private final Api api = Shared.Keyless.API;

    @ParameterizedTest
    @ValueSource(strings = {"0001-01-01T00:00:00Z", "1970-01-01T00:00:00Z", "1970-01-21T19:39:21Z"})
    void anInstantThatWasNeverSetIsRefused(String unset) {
        assertThat(api.post("/v1/orders", Map.of("id", "unset", "expiresAt", unset))
                        .expect(400)
                        .get("detail")
                        .asString())
                .contains("expiresAt", "3650 days ago");
        api.put("/v1/timers/unset/1", Map.of("fireAt", unset)).expect(400);
    }

    @Test
    void extendByCountsFromThePresentDeadline() {
        Instant deadline = deadlineOf(api.place("extended", "1h"));

        assertThat(deadlineOf(api.put("/v1/orders/extended/expiry", json("{'extendBy':'10m'}"))
                        .expect(200)))
                .isEqualTo(deadline.plusSeconds(600));
        api.put("/v1/orders/extended/expiry", json("{'extendBy':'10m','timeout':'10m'}"))
                .expect(400);
    }

    @Test
    void buyersWhoseDeadlinePassedInAPauseHaveTimeToPay() {
        api.post("/v1/timeouts/pause", json("{'grace':'10m'}")).expect(200);
        api.placeMany("held-", 20, Map.of("timeout", "1ms"));
        Instant later = deadlineOf(api.place("held-later", "1h"));
        Instant beforeResuming = Instant.now();

        api.post("/v1/timeouts/resume", null).expect(200);

        for (int i = 0; i < 20; i++) {
            assertThat(deadlineOf(api.order("held-" + i)))
                    .isBetween(beforeResuming.plusSeconds(599), Instant.now().plusSeconds(601));
            api.post("/v1/orders/held-" + i + "/pay", json("{'paymentId':'p'}")).expect(200);
        }
        assertThat(each(api.get("/v1/orders/held-0/events").expect(200).get("items"), "/type"))
                .containsExactly("order.rescheduled", "order.paid");
        assertThat(deadlineOf(api.order("held-later"))).isEqualTo(later);
    }

    @Test
    void aGraceOfZeroCancelsThemAtOnce() {
        api.post("/v1/timeouts/pause?grace=1h", null).expect(200);
        JsonNode placed = api.place("no-grace", "1ms");

        api.post("/v1/timeouts/resume", json("{'grace':'0s'}")).expect(200);

        assertThat(deadlineOf(api.awaitStatus("no-grace", "CANCELLED"))).isEqualTo(deadlineOf(placed));
    }

    private static Instant deadlineOf(JsonNode order) {
        return Instant.parse(order.get("expiresAt").asString());
    }
}

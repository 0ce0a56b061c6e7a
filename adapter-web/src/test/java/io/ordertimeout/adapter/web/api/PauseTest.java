package io.ordertimeout.adapter.web.api;

import static io.ordertimeout.adapter.web.testing.Api.each;
import static io.ordertimeout.adapter.web.testing.Api.json;
import static io.ordertimeout.adapter.web.testing.Api.problem;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.web.testing.Api;
import io.ordertimeout.adapter.web.testing.ApiTest;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class PauseTest extends ApiTest {
    @Test
    void aPauseTakesItsDurationFromTheBodyOrTheQuery() {
        assertThat(api.post("/v1/timeouts/pause", null)
                        .expect(200)
                        .get("pausedUntil")
                        .isNull())
                .isTrue();
        assertThat(pausedFor(api.post("/v1/timeouts/pause", json("{'duration':'1h'}"))))
                .hasHours(1);
        assertThat(pausedFor(api.post("/v1/timeouts/pause?duration=1d", null))).hasDays(1);
        problem(api.post("/v1/timeouts/pause?duration=1d", json("{'duration':'1h'}")), 400, "invalid_value");

        assertThat(api.post("/v1/timeouts/resume", null)
                        .expect(200)
                        .get("paused")
                        .booleanValue())
                .isFalse();
        assertThat(service.stores.pauses().current()).isEmpty();
    }

    @Test
    void buyersWhoseDeadlinePassedInAPauseHaveTimeToPay() {
        api.post("/v1/timeouts/pause", json("{'grace':'10m'}")).expect(200);
        api.place("held", "1ms");
        JsonNode later = api.place("later", "1h");
        service.advance(Duration.ofSeconds(1));

        api.post("/v1/timeouts/resume", null).expect(200);

        assertThat(Instant.parse(api.order("held").get("expiresAt").asString()))
                .isEqualTo(service.clock.instant().plusSeconds(600));
        api.post("/v1/orders/held/pay", json("{'paymentId':'p'}")).expect(200);
        assertThat(each(api.get("/v1/orders/held/events").expect(200).get("items"), "/type"))
                .containsExactly("order.rescheduled", "order.paid");
        assertThat(api.order("later")).isEqualTo(later);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {"?grace=0s | {}", "`` | {'grace':'0s'}"})
    void aGraceOfZeroCancelsThemAtOnce(String query, String body) {
        api.post("/v1/timeouts/pause?grace=1h", null).expect(200);
        JsonNode placed = api.place("no-grace", "1ms");
        service.advance(Duration.ofSeconds(1));

        api.post("/v1/timeouts/resume" + query, json(body)).expect(200);
        service.advance(Duration.ZERO);

        assertThat(api.order("no-grace").get("status").asString()).isEqualTo("CANCELLED");
        assertThat(api.order("no-grace").get("expiresAt")).isEqualTo(placed.get("expiresAt"));
    }

    private Duration pausedFor(Api.Answer pause) {
        return Duration.between(
                service.clock.instant(),
                Instant.parse(pause.expect(200).get("pausedUntil").asString()));
    }
}

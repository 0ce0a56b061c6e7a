package io.ordertimeout.adapter.web.api;

import static io.ordertimeout.adapter.web.testing.Api.json;
import static io.ordertimeout.adapter.web.testing.Api.problem;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.web.testing.Api;
import io.ordertimeout.adapter.web.testing.ApiTest;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class TimersTest extends ApiTest {
    private static final String SOON = json("{'delay':'1ms'}");

    @Test
    void anExtensionToAnInstantIsSafeToRepeatAndRevivesNothing() {
        api.put("/v1/timers/moved/u1", json("{'delay':'1h','payload':{'n':1}}")).expect(201);
        String to = json("{'fireAt':'" + service.clock.instant().plusSeconds(7_200) + "'}");

        JsonNode moved = api.post("/v1/timers/moved/u1/extend", to).expect(200);

        assertThat(Instant.parse(moved.get("fireAt").asString()))
                .isEqualTo(service.clock.instant().plusSeconds(7_200));
        assertThat(moved.at("/payload/n").asInt()).isOne();
        assertThat(api.post("/v1/timers/moved/u1/extend", to).expect(200)).isEqualTo(moved);
        problem(api.post("/v1/timers/moved/u1/extend", "{}"), 400, "invalid_value");
        problem(
                api.post("/v1/timers/moved/u1/extend", to.replace("{", json("{'extendBy':'1h',"))),
                400,
                "invalid_value");
        service.advance(Duration.ofHours(2));
        problem(api.post("/v1/timers/moved/u1/extend", to), 409, "timer_fired");
    }

    @Test
    void aTimerIsSetAnewUnlessTheCallOnlyCreates() {
        Api onlyCreate = api.with("If-None-Match: *");
        JsonNode created =
                onlyCreate.put("/v1/timers/anew/u1", json("{'delay':'1h'}")).expect(201);

        assertThat(problem(onlyCreate.put("/v1/timers/anew/u1", SOON), 412, "timer_exists")
                        .get("timer"))
                .isEqualTo(created);
        problem(api.with("If-None-Match: \"v1\"").put("/v1/timers/anew/u1", SOON), 400, "invalid_value");
        assertThat(api.call("DELETE /v1/timers/anew/u1", null)
                        .expect(200)
                        .get("status")
                        .asString())
                .isEqualTo("CANCELLED");

        api.put("/v1/timers/anew/u1", SOON).expect(200);
        service.advance(Duration.ofMillis(1));
        JsonNode fired = api.get("/v1/timers/anew/u1").expect(200);

        assertThat(fired.get("firedAt").asString())
                .isGreaterThanOrEqualTo(fired.get("fireAt").asString());
        assertThat(problem(api.call("DELETE /v1/timers/anew/u1", null), 409, "timer_fired")
                        .get("timer"))
                .isEqualTo(fired);
    }
}

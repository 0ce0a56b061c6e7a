package io.ordertimeout.bootstrap.api;

import static io.ordertimeout.bootstrap.api.Calls.each;
import static io.ordertimeout.bootstrap.api.Calls.json;
import static io.ordertimeout.bootstrap.api.Calls.problem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.web.client.testing.Receiver;
import io.ordertimeout.bootstrap.testing.Api;
import io.ordertimeout.bootstrap.testing.Service;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class TimersAndEventsIT {
    private static final String SOON = json("{'delay':'1ms'}");

    private final Api api = Shared.Keyless.API;

    @Test
    void aTimerIsSetAnewUnlessTheCallOnlyCreates() {
        Api onlyCreate = api.withHeader("If-None-Match", "*");
        JsonNode created =
                onlyCreate.put("/v1/timers/anew/u1", json("{'delay':'1h'}")).expect(201);

        assertThat(problem(onlyCreate.put("/v1/timers/anew/u1", SOON), 412, "timer_exists")
                        .get("timer"))
                .isEqualTo(created);
        problem(api.withHeader("If-None-Match", "\"v1\"").put("/v1/timers/anew/u1", SOON), 400, "invalid_value");
        assertThat(api.call("DELETE", "/v1/timers/anew/u1", null)
                        .expect(200)
                        .get("status")
                        .asString())
                .isEqualTo("CANCELLED");

        api.put("/v1/timers/anew/u1", SOON).expect(200);
        JsonNode fired = api.get("/v1/events?kinds=anew&types=timer.fired&wait=30s")
                .expect(200)
                .at("/items/0/data");

        assertThat(fired.get("firedAt").asString())
                .isGreaterThanOrEqualTo(fired.get("fireAt").asString());
        assertThat(problem(api.call("DELETE", "/v1/timers/anew/u1", null), 409, "timer_fired")
                        .get("timer"))
                .isEqualTo(fired);
        assertThat(api.get("/v1/timers?kind=anew&status=FIRED").expect(200).get("items"))
                .containsExactly(fired);
        assertThat(api.get("/v1/timers?kind=anew&status=PENDING").expect(200).get("items"))
                .isEmpty();
    }

    @Test
    void madeUpOrdersAreNotOfferedOnceTheFeedIsRead() {
        try (Service unread = new Service().start()) {
            assertThat(unread.api()
                            .get("/v1/dashboard")
                            .expect(200)
                            .get("tryIt")
                            .asBoolean())
                    .isTrue();
            unread.api().get("/v1/events").expect(200);
            assertThat(unread.api()
                            .get("/v1/dashboard")
                            .expect(200)
                            .get("tryIt")
                            .asBoolean())
                    .isFalse();
        }
    }

    @Test
    void aWaitingReaderSeesEachEventOnce() {
        for (String timer : List.of("red/1", "green/2", "blue/3", "red/4")) {
            api.put("/v1/timers/" + timer, json("{'delay':'300ms'}")).expect(201);
        }
        List<String> keys = new ArrayList<>();
        String after = "";
        while (keys.size() < 3) {
            JsonNode page = api.get(
                            "/v1/events?types=timer.fired&kinds=red,pink&kinds=blue&limit=2&wait=30s&after=" + after)
                    .expect(200);
            assertThat(page.get("items")).hasSizeBetween(1, 2);
            keys.addAll(each(page.get("items"), "/data/key"));
            after = page.get("next").stringValue();
        }

        assertThat(keys).containsExactlyInAnyOrder("1", "3", "4");
        JsonNode end = api.get("/v1/events?types=timer.fired&kinds=red,blue&wait=50ms&after=" + after)
                .expect(200);
        assertThat(end.get("items")).isEmpty();
        assertThat(end.get("next").isString()).isTrue();
    }

    @Test
    void aReminderSaysWhichItIs() {
        api.post("/v1/orders", json("{'id':'reminded','timeout':'1h200ms','remindBefore':['60m','10m']}"))
                .expect(201);

        JsonNode event =
                api.get("/v1/events?types=order.reminder&wait=30s").expect(200).at("/items/0");

        assertThat(event.at("/data/id").asString()).isEqualTo("reminded");
        assertThat(event.at("/data/reminder")).hasToString(json("{'before':'1h'}"));
    }

    @Test
    void aDeadDeliveryIsListedReplayedAndDiscarded() {
        api.put("/v1/timers/doomed/listed", SOON).expect(201);
        String eventId = await().atMost(Duration.ofMinutes(1))
                .until(() -> attempts().stream().findFirst(), Optional::isPresent)
                .orElseThrow()
                .id();
        JsonNode dead = awaitDead(eventId, 2);
        String path = "/v1/deliveries/" + dead.get("id").asString();

        assertThat(dead.get("attempts").asInt()).isEqualTo(2);
        assertThat(dead.get("lastError").asString()).isEqualTo("HTTP 500");
        assertThat(api.get("/v1/deliveries").expect(200).get("items")).contains(dead);
        assertThat(api.get("/v1/deliveries?status=RETRYING").expect(200).get("items"))
                .doesNotContain(dead);

        assertThat(api.post(path + "/replay", null).expect(200).get("eventId").asString())
                .isEqualTo(eventId);
        awaitDead(eventId, 4);
        assertThat(api.call("DELETE", path, null).status()).isEqualTo(204);
        problem(api.call("DELETE", path, null), 404, "delivery_not_found");
        problem(api.post("/v1/deliveries/nonsense/replay", null), 404, "delivery_not_found");
    }

    private JsonNode awaitDead(String eventId, int calls) {
        await().atMost(Duration.ofMinutes(1)).until(() -> attempts().size() >= calls);
        return await().atMost(Duration.ofMinutes(1))
                .until(
                        () -> api.get("/v1/deliveries?status=DEAD")
                                .expect(200)
                                .get("items")
                                .valueStream()
                                .filter(delivery ->
                                        delivery.get("eventId").asString().equals(eventId))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    private static List<Receiver.Call> attempts() {
        return Shared.Keyless.RECEIVER.calls().stream()
                .filter(call -> call.data().path("key").asString("").equals("listed"))
                .toList();
    }
}

package io.ordertimeout.systemtests.api;

import static io.ordertimeout.systemtests.api.Calls.each;
import static io.ordertimeout.systemtests.api.Calls.json;
import static io.ordertimeout.systemtests.api.Calls.problem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.web.client.testing.Receiver;
import io.ordertimeout.systemtests.testing.Api;
import io.ordertimeout.systemtests.testing.Service;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The calls that read what the database has gathered: lists, the feed, deliveries and the status. */
class ReadingIT {
    private static final String SOON = json("{'delay':'1ms'}");

    private final Api api = Shared.API;

    @Test
    void aCustomersOrdersAreFilteredSortedAndTotalled() {
        String from = api.get("/v1/status").json().get("now").asString();
        for (String order : List.of("find-1 3h", "find-2 1h", "find-3 2h")) {
            api.post(
                            "/v1/orders",
                            Map.of(
                                    "id",
                                    order.substring(0, 6),
                                    "timeout",
                                    order.substring(7),
                                    "customerId",
                                    "finder",
                                    "amount",
                                    250,
                                    "currency",
                                    "ISK"))
                    .expect(201);
        }
        api.post("/v1/orders/find-3/cancel", null).expect(200);

        assertThat(ids("sort=newest")).containsExactly("find-3", "find-2", "find-1");
        assertThat(ids("sort=deadline&status=PENDING")).containsExactly("find-2", "find-1");
        assertThat(ids("cancelReason=REQUESTED&closedFrom=" + from)).containsExactly("find-3");
        assertThat(ids("closedTo=" + from)).isEmpty();
        assertThat(api.get("/v1/summary?from=" + from).expect(200).get("items").values())
                .contains(Api.JSON.readTree("""
    {"status": "CANCELLED", "cancelReason": "REQUESTED", "refunded": false, "currency": "ISK", "count": 1, "amount": 250}"""));
    }

    @Test
    void aMovedDeadlinesEventIsFoundByItsIdAndHoldsTheEarlierDeadline() {
        JsonNode placed = api.place("find-moved", "1h");
        api.put("/v1/orders/find-moved/expiry", Map.of("extendBy", "1h")).expect(200);
        String id =
                api.get("/v1/orders/find-moved/events").json().at("/items/0/id").asString();
        assertThat(api.get("/v1/events/" + id).expect(200).at("/data/previousExpiresAt"))
                .isEqualTo(placed.get("expiresAt"));
    }

    @Test
    void aListIsReadPageByPageWithItsCursor() {
        api.placeMany("page-", 7, Map.of("timeout", "1h", "customerId", "pager"));
        List<String> seen = new ArrayList<>();
        String cursor = "";
        while (cursor != null) {
            JsonNode page = api.get("/v1/orders?status=PENDING&customerId=pager&limit=3&cursor=" + cursor)
                    .expect(200);
            assertThat(each(page.get("items"), "/status"))
                    .hasSizeLessThanOrEqualTo(3)
                    .allMatch("PENDING"::equals);
            seen.addAll(each(page.get("items"), "/id"));
            cursor = page.get("next").stringValue(null);
        }

        assertThat(seen)
                .doesNotHaveDuplicates()
                .filteredOn(id -> id.startsWith("page-"))
                .hasSize(7);
    }

    @Test
    void aTimerIsTheSameInTheFeedAndInItsList() {
        api.put("/v1/timers/anew/u1", SOON).expect(201);

        JsonNode fired = api.get("/v1/events?kinds=anew&types=timer.fired&wait=30s")
                .expect(200)
                .at("/items/0/data");

        assertThat(api.get("/v1/timers?kind=anew&status=FIRED").expect(200).get("items"))
                .containsExactly(fired);
        assertThat(api.get("/v1/timers?kind=anew&status=PENDING").expect(200).get("items"))
                .isEmpty();
    }

    @Test
    void metadataIsStoredIntactAndItsMembersMayBeRepeatedInAnyOrder() {
        String first = json("'n':[1.10,1e3,1E+400,-0.0,-0,123456789012345678901234567890]");
        String second = json("'茶':'🍵\\u0000\\ud800 \\\\ \\' <b>'");
        String order = json("{'id':'own','metadata':{%s,%s}}");
        api.post("/v1/orders", order.formatted(first, second)).expect(201);

        api.post("/v1/orders", order.formatted(second, first)).expect(200);
        api.post("/v1/orders/own/cancel", null).expect(200);

        assertThat(api.get("/v1/orders/own/events").text()).contains(first + "," + second);
    }

    @Test
    void theStatusShowsAPause() {
        JsonNode pause = api.post("/v1/timeouts/pause?duration=1d", null).expect(200);
        JsonNode paused = api.get("/v1/status").expect(200);
        api.post("/v1/timeouts/resume?grace=0s", null).expect(200);

        assertThat(paused.get("status").asString()).isEqualTo("DEGRADED");
        assertThat(paused.get("pausedUntil")).isEqualTo(pause.get("pausedUntil"));
        assertThat(api.get("/v1/status").expect(200).get("paused").booleanValue())
                .isFalse();
    }

    @Test
    @Tag("slow")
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

    private List<String> ids(String query) {
        return api.get("/v1/orders?customerId=finder&" + query)
                .expect(200)
                .get("items")
                .findValuesAsString("id");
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
        return Shared.RECEIVER.calls().stream()
                .filter(call -> call.data().path("key").asString("").equals("listed"))
                .toList();
    }
}

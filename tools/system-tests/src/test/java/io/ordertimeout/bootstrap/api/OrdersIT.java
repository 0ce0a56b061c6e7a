package io.ordertimeout.bootstrap.api;

import static io.ordertimeout.bootstrap.api.Calls.each;
import static io.ordertimeout.bootstrap.api.Calls.json;
import static io.ordertimeout.bootstrap.api.Calls.problem;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.bootstrap.testing.Api;
import java.time.Duration;
import java.time.Instant;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class OrdersIT {
    private final Api api = Shared.Keyless.API;

    @Test
    void aRepeatReturnsTheStoredOrderAndAnyOtherValueConflicts() {
        JsonNode placed = api.post(
                        "/v1/orders",
                        json(
                                "{'id':'repeat','timeout':'1h','amount':5,'currency':'cny','metadata':{'a':1,'b':2},'remindBefore':['PT1M','600s']}"))
                .expect(201);
        String again = json(
                "{'metadata':{'b':2, 'a':1},'remindBefore':['10m','1m'],'currency':'CNY','amount':5,'timeout':'60m','id':'repeat','customerId':null}");

        assertThat(placed.get("remindBefore")).hasToString(json("['10m','1m']"));
        assertThat(Instant.parse(placed.get("expiresAt").asString()))
                .isEqualTo(Instant.parse(placed.get("createdAt").asString()).plusSeconds(3600));
        assertThat(api.post("/v1/orders", again).expect(200)).isEqualTo(placed);
        assertThat(problem(api.post("/v1/orders", again.replace(":5", ":6")), 409, "order_conflict")
                        .get("order"))
                .isEqualTo(placed);
    }

    @Test
    void aSecondPaymentIsRefusedWithOneEvent() {
        api.place("twice", "1h");
        JsonNode paid = api.post("/v1/orders/twice/pay", json("{'paymentId':42000012342027010112345678}"))
                .expect(200);

        assertThat(paid.get("paymentId").stringValue()).isEqualTo("42000012342027010112345678");
        assertThat(api.post("/v1/orders/twice/pay", json("{'paymentId':'42000012342027010112345678'}"))
                        .expect(200))
                .isEqualTo(paid);
        for (int i = 0; i < 2; i++) {
            assertThat(problem(api.post("/v1/orders/twice/pay", json("{'paymentId':'支付 2'}")), 409, "refund_required")
                            .get("order"))
                    .isEqualTo(paid);
        }
        problem(api.post("/v1/orders/twice/cancel", null), 409, "order_paid");
        problem(api.put("/v1/orders/twice/expiry", json("{'timeout':'1h'}")), 409, "order_paid");

        JsonNode events = api.get("/v1/orders/twice/events").expect(200).get("items");
        assertThat(each(events, "/type")).containsExactly("order.paid", "order.refund_required");
        assertThat(events.at("/1/data/refund"))
                .hasToString(json("{'paymentId':'支付 2','reason':'DUPLICATE_PAYMENT','amount':null,'currency':null}"));
        assertThat(each(events.at("/1/deliveries"), "/webhook")).containsExactly("shop");
    }

    @Test
    void aDeadlineMovedIntoThePastIsDueAtOnce() {
        api.place("moved", "1h");
        int lastYear = Year.now(ZoneOffset.UTC).getValue() - 1;
        JsonNode moved = api.put(
                        "/v1/orders/moved/expiry", json("{'expiresAt':'" + lastYear + "-01-01T08:00:00.000001+08:00'}"))
                .expect(200);

        assertThat(moved.get("expiresAt").asString()).isEqualTo(lastYear + "-01-01T00:00:00.001Z");
        JsonNode ended = api.awaitStatus("moved", "CANCELLED");
        assertThat(ended.get("cancelReason").asString()).isEqualTo("TIMEOUT");
        assertThat(ended.get("firedBy").asString()).isIn("delay-queue", "sweep");
        assertThat(api.post("/v1/orders/moved/cancel", "{}").expect(200)).isEqualTo(ended);
        problem(api.put("/v1/orders/moved/expiry", json("{'timeout':'1h'}")), 409, "order_cancelled");
    }

    @Test
    void eachOrderOfABatchFailsAlone() {
        String orders = String.join(
                ",",
                "{'id':'b1'}",
                "{'id':'b2','oops':{'deep':[1]}}",
                "null",
                "[{}]",
                "{'id':'b3','amount':19.99}",
                "{'id':'b4','id':'b4'}",
                "{'id':'b5','metadata':{'a':'" + "x".repeat(9000) + "'}}",
                "{'id':'b6','metadata':{'a':" + "[".repeat(100) + "]".repeat(100) + "}}",
                "{'id':'b1'}",
                "{'id':'b1','amount':1}",
                "{'id':'b7'}");

        JsonNode results = api.post("/v1/orders/batch", json("{'orders':[" + orders + "]}"))
                .expect(200)
                .get("results");

        assertThat(String.join(" ", each(results, "/status"))).isEqualTo("201 400 400 400 400 400 400 400 200 409 201");
        assertThat(results.at("/10/order")).isEqualTo(api.order("b7"));
        problem(api.get("/v1/orders/b3"), 404, "order_not_found");
        assertThat(api.post("/v1/orders/batch", json("{'orders':[]}"))
                        .expect(200)
                        .get("results"))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "[]",
                "{}",
                "{'orders':{}}",
                "{'orders':[{'id':'whole'}],'more':1}",
                "{'orders':[{'id':'whole'}],'orders':[]}",
                "{'orders':[{'id':'whole'},"
            })
    void aBrokenBatchPlacesNothing(String body) {
        api.post("/v1/orders/batch", json(body)).expect(400);
        api.get("/v1/orders/whole").expect(404);
    }

    @ParameterizedTest
    @CsvSource({
        "batch,batch",
        "a.b,a.b",
        "c.json,c%2Ejson",
        "A|1,A%7C1",
        "B|1,B|1",
        "x#1,x%231",
        "a:b*,a:b*",
        "c:d*,c%3Ad%2A",
        "..a,..a",
        "z.,z."
    })
    void everyLegalIdWorksInAPath(String id, String inPath) {
        api.place(id, "1h");

        assertThat(Calls.raw(Shared.Keyless.SERVICE, "GET /v1/orders/" + inPath)
                        .expect(200)
                        .get("id")
                        .asString())
                .isEqualTo(id);
        Calls.raw(Shared.Keyless.SERVICE, "POST /v1/orders/" + inPath + "/cancel")
                .expect(200);
    }

    @Test
    void aListIsReadPageByPageWithItsCursor() {
        api.placeMany("page-", 7, Map.of("timeout", "1h"));
        List<String> seen = new ArrayList<>();
        String cursor = "";
        while (cursor != null) {
            JsonNode page = api.get("/v1/orders?status=PENDING&limit=3&cursor=" + cursor)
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
    void aStatusFilterIsReadInEitherCase() {
        api.place("either-case", "1h");

        assertThat(each(api.get("/v1/orders?status=pending").expect(200).get("items"), "/status"))
                .containsOnly("PENDING");
    }

    @Test
    void aPauseTakesItsDurationFromTheBodyOrTheQuery() {
        try {
            assertThat(api.post("/v1/timeouts/pause", null)
                            .expect(200)
                            .get("pausedUntil")
                            .isNull())
                    .isTrue();
            String inAnHour = api.post("/v1/timeouts/pause", json("{'duration':'1h'}"))
                    .expect(200)
                    .get("pausedUntil")
                    .stringValue();
            String inADay = api.post("/v1/timeouts/pause?duration=1d", null)
                    .expect(200)
                    .get("pausedUntil")
                    .stringValue();

            assertThat(Duration.between(Instant.parse(inAnHour), Instant.parse(inADay))
                            .toHours())
                    .isEqualTo(23);
            JsonNode status = api.get("/v1/status").expect(200);
            assertThat(status.get("status").asString()).isEqualTo("DEGRADED");
            assertThat(status.get("pausedUntil").asString()).isEqualTo(inADay);
        } finally {
            api.post("/v1/timeouts/resume?grace=0s", null).expect(200);
        }
        assertThat(api.get("/v1/status").expect(200).get("paused").booleanValue())
                .isFalse();
    }
}

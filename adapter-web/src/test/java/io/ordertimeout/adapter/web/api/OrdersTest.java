package io.ordertimeout.adapter.web.api;

import static io.ordertimeout.adapter.web.testing.Api.each;
import static io.ordertimeout.adapter.web.testing.Api.json;
import static io.ordertimeout.adapter.web.testing.Api.problem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.when;

import io.ordertimeout.adapter.web.testing.Api;
import io.ordertimeout.adapter.web.testing.ApiTest;
import io.ordertimeout.application.testing.UseCases;
import io.ordertimeout.domain.change.StoreUnavailableException;
import io.ordertimeout.domain.change.UnavailableReason;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class OrdersTest extends ApiTest {
    @Test
    void aRepeatReturnsTheStoredOrderAndAnyOtherValueConflicts() {
        JsonNode placed = api.post(
                        "/v1/orders",
                        json(
                                "{'id':'repeat','timeout':'1h','amount':5,'currency':'cny','metadata':{'a':1,'b':2},'remindBefore':['PT1M','600s']}"))
                .expect(201);
        String again = json(
                "{'metadata':{'a':1, 'b':2},'remindBefore':['10m','1m'],'currency':'CNY','amount':5,'timeout':'60m','id':'repeat','customerId':null}");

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
                .hasToString(
                        json(
                                "{'paymentId':'支付 2','reason':'DUPLICATE_PAYMENT','amount':null,'currency':null,'paymentMetadata':null}"));
        assertThat(each(events.at("/1/deliveries"), "/webhook")).containsExactly("shop");
    }

    @Test
    void aPaidOrderIsRefundedOnceAndItsPaymentsMetadataComesBack() {
        api.place("r", "1h");
        problem(api.post("/v1/orders/r/refund", null), 409, "order_pending");
        api.post("/v1/orders/r/pay", json("{'paymentId':'p1','metadata':[]}")).expect(400);
        api.post("/v1/orders/r/pay", json("{'paymentId':'p1','amount':5,'metadata':{'fee':1.50}}"))
                .expect(200);
        api.post("/v1/orders/r/refund", Map.of("note", "a".repeat(201))).expect(400);

        JsonNode refunded =
                api.post("/v1/orders/r/refund", Map.of("note", "no stock")).expect(200);

        assertThat(api.post("/v1/orders/r/refund", null).expect(200)).isEqualTo(refunded);
        assertThat(refunded.get("status").asString()).isEqualTo("PAID");
        assertThat(refunded.get("note").asString()).isEqualTo("no stock");
        assertThat(api.get("/v1/orders/r").text()).contains(json("'paymentMetadata':{'fee':1.50}"));
        JsonNode events = api.get("/v1/orders/r/events").expect(200).get("items");
        assertThat(each(events, "/type")).containsExactly("order.paid", "order.refund_required");
        assertThat(events.at("/0/data/refundedAt").isNull()).isTrue();
        assertThat(events.at("/1/data/refundedAt").asString())
                .isEqualTo(events.at("/1/timestamp").asString());
        assertThat(events.at("/1/data/refund").toString()).contains(json("'reason':'REQUESTED','amount':5"), "fee");
    }

    @Test
    void aCancellationKeepsItsNoteAndCannotBeRefunded() {
        api.place("c", "1h");

        assertThat(api.post("/v1/orders/c/cancel", Map.of("note", "buyer"))
                        .expect(200)
                        .get("note")
                        .asString())
                .isEqualTo("buyer");
        problem(api.post("/v1/orders/c/refund", null), 409, "order_cancelled");
    }

    @Test
    void aTimersDelayMayBeZeroButAnOrdersTimeoutMayNot() {
        api.put("/v1/timers/now/1", Map.of("delay", "0d")).expect(201);
        service.advance(Duration.ZERO);

        assertThat(api.get("/v1/timers/now/1").expect(200).get("status").asString())
                .isEqualTo("FIRED");
        api.post("/v1/orders", Map.of("id", "zero", "timeout", "0s")).expect(400);
    }

    @Test
    void aDeadlineMovedIntoThePastIsDueAtOnce() {
        api.place("moved", "1h");
        JsonNode moved = api.put("/v1/orders/moved/expiry", json("{'expiresAt':'2026-01-01T08:00:00.000001+08:00'}"))
                .expect(200);

        assertThat(moved.get("expiresAt").asString()).isEqualTo("2026-01-01T00:00:00.001Z");
        service.advance(Duration.ZERO);
        JsonNode ended = api.order("moved");
        assertThat(ended.get("cancelReason").asString()).isEqualTo("TIMEOUT");
        assertThat(ended.get("firedBy").asString()).isEqualTo(UseCases.BACKEND.name());
        assertThat(api.post("/v1/orders/moved/cancel", "{}").expect(200)).isEqualTo(ended);
        problem(api.put("/v1/orders/moved/expiry", json("{'timeout':'1h'}")), 409, "order_cancelled");
    }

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

    @Test
    void aReminderSaysWhichItIs() {
        api.post("/v1/orders", json("{'id':'reminded','timeout':'2h','remindBefore':['60m','10m']}"))
                .expect(201);
        service.advance(Duration.ofHours(1));

        JsonNode event = api.get("/v1/orders/reminded/events").expect(200).at("/items/0");

        assertThat(event.get("type").asString()).isEqualTo("order.reminder");
        assertThat(event.at("/data/id").asString()).isEqualTo("reminded");
        assertThat(event.at("/data/reminder")).hasToString(json("{'before':'1h'}"));
    }

    @Test
    void aDatabaseThatIsUnavailableGives503WithItsCause() {
        when(search.summary(any()))
                .thenThrow(new StoreUnavailableException(UnavailableReason.FULL, "disk /secret", null));

        Api.Answer answer = api.get("/v1/summary");

        assertThat(problem(answer, 503, "store_unavailable")
                        .at("/arguments/cause")
                        .asString())
                .isEqualTo("full");
        assertThat(answer.headers().getFirst("Retry-After")).isEqualTo("1");
        assertThat(answer.text()).doesNotContain("secret");
    }

    private static Instant deadlineOf(JsonNode order) {
        return Instant.parse(order.get("expiresAt").asString());
    }
}

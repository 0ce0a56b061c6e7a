package io.ordertimeout.adapter.web.api;

import static io.ordertimeout.adapter.web.testing.Api.each;
import static io.ordertimeout.adapter.web.testing.Api.json;
import static io.ordertimeout.adapter.web.testing.Api.problem;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.web.testing.Api;
import io.ordertimeout.adapter.web.testing.ApiTest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class MoneyTest extends ApiTest {
    @ParameterizedTest
    @CsvSource({"less,1,CNY", "more,2000,CNY", "foreign,1999,USD"})
    void aPaymentOfAnotherAmountIsRefundedOnceAndNeverCounts(String id, long amount, String currency) {
        place(id);
        Map<String, Object> wrong = Map.of("paymentId", "p1", "amount", amount, "currency", currency);

        assertThat(problem(pay(id, wrong), 409, "refund_required")
                        .at("/order/status")
                        .asString())
                .isEqualTo("PENDING");
        problem(pay(id, json("{'paymentId':'p1','amount':1999}")), 409, "refund_required");
        pay(id, json("{'paymentId':'p2','amount':1999,'currency':'cny'}")).expect(200);
        pay(id, json("{'paymentId':'p2','amount':1}")).expect(200);

        assertThat(each(events(id), "/type")).containsExactly("order.refund_required", "order.paid");
        assertThat(events(id).at("/0/data/refund"))
                .hasToString(
                        json("{'paymentId':'p1','reason':'AMOUNT_MISMATCH','amount':%d,'currency':'%s','paymentMetadata':null}")
                                .formatted(amount, currency));
    }

    @Test
    void aPaymentThatCoversThreeOrdersIsRefundedOnlyForTheCancelledOne() {
        List.of("part-1", "part-2", "part-3").forEach(this::place);
        api.post("/v1/orders/part-2/cancel", null).expect(200);

        assertThat(List.of("part-1", "part-2", "part-3"))
                .extracting(id -> pay(id, json("{'paymentId':'all'}")).status())
                .containsExactly(200, 409, 200);

        assertThat(events("part-2").at("/1/data/refund"))
                .hasToString(
                        json(
                                "{'paymentId':'all','reason':'ORDER_CANCELLED','amount':1999,'currency':'CNY','paymentMetadata':null}"));
    }

    @Test
    void aRepricedOrderTakesTheNewAmountAndEarlierEventsKeepTheOld() {
        place("repriced");
        api.put("/v1/orders/repriced/expiry", json("{'timeout':'2h'}")).expect(200);

        JsonNode repriced =
                api.put("/v1/orders/repriced/amount", json("{'amount':1799}")).expect(200);

        assertThat(repriced.get("currency").asString()).isEqualTo("CNY");
        assertThat(api.put("/v1/orders/repriced/amount", json("{'amount':1799}"))
                        .expect(200))
                .isEqualTo(repriced);
        assertThat(api.post("/v1/orders", order("repriced")).expect(200))
                .as("checkout's repeat")
                .isEqualTo(repriced);
        problem(pay("repriced", json("{'paymentId':'old','amount':1999}")), 409, "refund_required");
        pay("repriced", json("{'paymentId':'new','amount':1799}")).expect(200);
        problem(api.put("/v1/orders/repriced/amount", json("{'amount':1}")), 409, "order_paid");
        assertThat(each(events("repriced"), "/type"))
                .containsExactly("order.rescheduled", "order.repriced", "order.refund_required", "order.paid");
        assertThat(each(events("repriced"), "/data/amount")).containsExactly("1999", "1799", "1799", "1799");
    }

    @Test
    void placingACancelledOrderAgainIsRefused() {
        place("reopened");
        JsonNode cancelled = api.post("/v1/orders/reopened/cancel", null).expect(200);

        assertThat(problem(api.post("/v1/orders", order("reopened")), 409, "order_cancelled")
                        .get("order"))
                .isEqualTo(cancelled);
        assertThat(api.post("/v1/orders/batch", Map.of("orders", List.of(order("reopened"))))
                        .expect(200)
                        .at("/results/0/status")
                        .asInt())
                .isEqualTo(409);
    }

    private static Map<String, Object> order(String id) {
        return Map.of("id", id, "timeout", "1h", "amount", 1999, "currency", "CNY");
    }

    private void place(String id) {
        api.post("/v1/orders", order(id)).expect(201);
    }

    private Api.Answer pay(String id, Object payment) {
        return api.post("/v1/orders/" + id + "/pay", payment);
    }

    private JsonNode events(String id) {
        return api.get("/v1/orders/" + id + "/events").expect(200).get("items");
    }
}

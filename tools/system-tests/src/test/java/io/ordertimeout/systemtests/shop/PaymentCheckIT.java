package io.ordertimeout.systemtests.shop;

import static io.ordertimeout.spring.testing.TestEngine.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.web.client.testing.Receiver;
import io.ordertimeout.adapter.web.client.testing.Receiver.Answer;
import io.ordertimeout.systemtests.testing.Api;
import io.ordertimeout.systemtests.testing.Service;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The payment check as a shop meets it, through the API. */
@Tag("slow")
class PaymentCheckIT {
    private static final Receiver GATEWAY = Receiver.start();
    private static final Service SERVICE = new Service();

    private final Api api = SERVICE.api();

    @BeforeAll
    static void start() {
        SERVICE.set("payment-check.url", GATEWAY.url())
                .set("payment-check.secret", Receiver.SECRET)
                .set("payment-check.max-concurrency", 4)
                .set("payment-check.timeout", "5m")
                .start();
    }

    @AfterAll
    static void stop() {
        GATEWAY.close();
        SERVICE.close();
    }

    @Test
    void aTradeForAnotherAmountIsRefundedAndItsOrderCancelled() {
        GATEWAY.answer(
                Answer.json("{\"result\": \"PAID\", \"paymentId\": \"wx-1\", \"amount\": 1, \"currency\": \"CNY\"}"));
        api.post("/v1/orders", Map.of("id", "underpaid", "timeout", "1ms", "amount", 1999, "currency", "CNY"))
                .expect(201);

        assertThat(eventually().until(() -> statusOf("underpaid"), status -> !status.equals("PENDING")))
                .isEqualTo("CANCELLED");
        JsonNode refund = api.get("/v1/orders/underpaid/events").expect(200).at("/items/0/data/refund");
        assertThat(refund.get("reason").asString()).isEqualTo("AMOUNT_MISMATCH");
        assertThat(refund.get("amount").asLong()).isEqualTo(1);
    }

    @Test
    void theLatenessMetricIncludesTheCheckAsTheOrderDoes() {
        GATEWAY.answer(Answer.UNPAID.after(Duration.ofSeconds(1)));
        double before = secondsLateInAll();

        api.place("slow", "1ms");
        JsonNode ended = api.awaitStatus("slow", "CANCELLED");

        double late = Duration.between(instant(ended, "expiresAt"), instant(ended, "closedAt"))
                        .toMillis()
                / 1e3;
        eventually().untilAsserted(() -> assertThat(secondsLateInAll() - before).isGreaterThan(late - 0.001));
    }

    private double secondsLateInAll() {
        return api.get("/actuator/prometheus")
                .text()
                .lines()
                .filter(line -> line.startsWith("order_timeout_lateness_seconds_sum"))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    private String statusOf(String id) {
        return api.order(id).get("status").asString();
    }

    private static Instant instant(JsonNode order, String field) {
        return Instant.parse(order.get(field).asString());
    }
}

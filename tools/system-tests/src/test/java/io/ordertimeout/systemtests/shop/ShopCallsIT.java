package io.ordertimeout.systemtests.shop;

import static io.ordertimeout.domain.testing.SampleIds.UNUSUAL;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.ordertimeout.adapter.web.client.testing.Receiver;
import io.ordertimeout.adapter.web.client.testing.Receiver.Answer;
import io.ordertimeout.adapter.web.client.testing.Receiver.Call;
import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.domain.testing.SampleOrders;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.spring.testing.TestEngine;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The engine and its HTTP clients together. */
class ShopCallsIT extends ShopTest {
    @Test
    void thePaymentCheckAndTheWebhookGetEachIdAsItWasGiven() {
        gateway.answer(Answer.UNPAID);
        service.paymentCheck(gateway.url(), Receiver.SECRET).start();

        service.useCases()
                .placeOrders()
                .place(UNUSUAL.stream()
                        .map(id -> SampleOrders.terms(id, ofMillis(1)))
                        .toList());
        UNUSUAL.forEach(key -> service.useCases()
                .manageTimers()
                .set(new TimerId("review", key), new Deadline.After(ofMillis(1)), null));

        List<Call> told = awaitCalls(shop, 2 * UNUSUAL.size());
        assertThat(told).allMatch(Call::signed);
        assertThat(gateway.calls()).extracting(ShopTest::orderId).hasSameElementsAs(UNUSUAL);
        assertThat(told)
                .filteredOn(Call::type, "order.cancelled")
                .extracting(ShopTest::orderId)
                .hasSameElementsAs(UNUSUAL);
        assertThat(told)
                .filteredOn(Call::type, "timer.fired")
                .extracting(call -> call.data().get("key").asString())
                .hasSameElementsAs(UNUSUAL);
    }

    /** No good event is sent here: on a busy machine it could outlast so short a timeout too. */
    @Test
    void aCallThatOutlastsItsTimeoutCountsAsAFailure() {
        shop.answer(Answer.HANG);
        service.set("webhooks.shop.retry-delays", "50ms")
                .set("webhooks.shop.timeout", "200ms")
                .start();

        service.placeDue("A", 1);

        service.awaitBacklog("shop", 0, 1);
        assertThat(service.deliveries(DeliveryStatus.DEAD))
                .extracting(Delivery::attempts, Delivery::lastError)
                .containsExactly(tuple(2, "timeout: no answer in time"));
    }

    @Test
    void theShopsCheckOfTheTimestampPassesThoughTheDatabasesClockIsWrong() {
        try (TestEngine in2001 = engine("?sessionVariables=timestamp=1000000000")) {
            in2001.start().place("A", ofHours(1));
            in2001.pay("A", "p1");

            Call call = awaitCalls(shop, 1).get(0);
            assertThat(call.json().get("timestamp").asString())
                    .as("by the database's clock")
                    .startsWith("2001-");
            assertThat(Instant.ofEpochSecond(Long.parseLong(call.headers().get("webhook-timestamp"))))
                    .isBetween(Instant.now().minusSeconds(300), Instant.now());
            assertThat(call.signed()).isTrue();
        }
    }
}

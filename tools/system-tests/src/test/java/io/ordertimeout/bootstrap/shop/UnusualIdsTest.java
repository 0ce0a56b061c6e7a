package io.ordertimeout.bootstrap.shop;

import static io.ordertimeout.domain.testing.SampleIds.UNUSUAL;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.web.client.testing.Receiver.Answer;
import io.ordertimeout.adapter.web.client.testing.Receiver.Call;
import io.ordertimeout.domain.testing.SampleOrders;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.value.Deadline;
import java.util.List;
import org.junit.jupiter.api.Test;

class UnusualIdsTest extends ShopTest {
    @Test
    void thePaymentCheckAndTheWebhookGetEachIdAsItWasGiven() {
        gateway.answer(Answer.UNPAID);
        service.paymentCheck(gateway).start();

        service.placeOrders()
                .place(UNUSUAL.stream()
                        .map(id -> SampleOrders.terms(id, ofMillis(1)))
                        .toList());
        UNUSUAL.forEach(
                key -> service.manageTimers().set(new TimerId("review", key), new Deadline.After(ofMillis(1)), null));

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
}

package io.ordertimeout.systemtests.shop;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.web.client.testing.Receiver;
import io.ordertimeout.adapter.web.client.testing.Receiver.Answer;
import io.ordertimeout.adapter.web.client.testing.Receiver.Call;
import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.delivery.ReadDeliveries;
import io.ordertimeout.domain.change.Refusal;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderStatus;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OrderStoryIT extends ShopTest {
    @Test
    void anOrderFromCheckoutToRefund() {
        service.paymentCheck(gateway.url(), Receiver.SECRET)
                .set("webhooks.shop.retry-delays", "100ms")
                .start();

        // The buyer checks out, and then asks for a different deadline. The reminder follows it.
        service.place("A1001", ofMinutes(15), ofSeconds(4));
        gateway.answer(Answer.status(503));
        Order moved = service.move("A1001", ofMillis(4_300)).after();
        assertThat(awaitCalls(shop, 2))
                .filteredOn(call -> call.type().equals("order.reminder"))
                .singleElement()
                .satisfies(call -> assertThat(call.data().at("/reminder/before").asString())
                        .isEqualTo("4s"));

        // The deadline comes while the gateway is unavailable. Nobody knows whether it was paid, so it stays open.
        assertThat(awaitCalls(gateway, 1).get(0).type()).isEqualTo("order.payment_check");
        assertThat(service.order("A1001").status()).isEqualTo(OrderStatus.PENDING);

        // The gateway is back: not paid. The shop stumbles over the cancellation once, and is told again.
        AtomicBoolean stumbled = new AtomicBoolean();
        shop.answer(call -> stumbled.getAndSet(true) ? Answer.OK : Answer.status(500));
        gateway.answer(Answer.UNPAID);
        assertThat(service.awaitStatus("A1001", OrderStatus.CANCELLED).state().at())
                .isAfter(moved.expiresAt());
        List<Call> tries = awaitCalls(shop, 4).subList(2, 4);
        assertThat(tries.get(0).data().path("cancelReason").asString()).isEqualTo("TIMEOUT");
        assertThat(tries.get(1).id()).isEqualTo(tries.get(0).id());
        assertThat(tries.get(1).body()).isEqualTo(tries.get(0).body());

        // A payment turns up after all, and the gateway reports it twice. The stock is gone, so the money goes back.
        assertThat(service.pay("A1001", "wx-1").refusal()).isEqualTo(Refusal.REFUND_REQUIRED);
        assertThat(service.pay("A1001", "wx-1").refusal()).isEqualTo(Refusal.REFUND_REQUIRED);
        JsonNode refund = awaitCalls(shop, 5).get(4).data();
        assertThat(refund.at("/refund/paymentId").asString()).isEqualTo("wx-1");
        assertThat(refund.at("/refund/reason").asString()).isEqualTo("ORDER_CANCELLED");
        assertThat(refund.path("status").asString()).isEqualTo("CANCELLED");

        // Support can read all of it afterwards.
        service.awaitBacklog("shop", 0, 0);
        assertThat(service.eventTypes("A1001"))
                .containsExactly("order.rescheduled", "order.reminder", "order.cancelled", "order.refund_required");
        assertThat(service.history("A1001"))
                .flatExtracting(ReadDeliveries.EventDeliveries::deliveries)
                .allMatch(delivery -> delivery.status() == DeliveryStatus.DELIVERED)
                .extracting(Delivery::attempts)
                .containsExactly(1, 1, 2, 1);
        assertThat(shop.calls()).hasSize(5).allMatch(Call::signed);
        assertThat(gateway.calls()).allMatch(Call::signed);
    }
}

package io.ordertimeout.bootstrap.shop;

import static io.ordertimeout.bootstrap.shop.ServiceDriver.eventually;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.web.client.testing.Receiver.Answer;
import io.ordertimeout.adapter.web.client.testing.Receiver.Call;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.change.Refusal;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderStatus;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class PaymentCheckTest extends ShopTest {
    @Test
    void anOrderPaidInTimeAndReportedLateIsPaid() {
        gateway.answer(Answer.paid("wx-1"));
        service.paymentCheck(gateway).start().place("A", ofMillis(100));

        service.await("A", OrderStatus.PAID);
        assertThat(service.pay("A", "wx-1").refusal())
                .as("the gateway's late callback")
                .isNull();
        assertThat(service.eventTypes("A")).containsExactly("order.paid");
    }

    @Test
    void noLockIsHeldWhileTheShopThinksAndAPaymentMeanwhileWins() {
        CompletableFuture<Answer> answer = new CompletableFuture<>();
        gateway.answer(call -> answer.join());
        service.paymentCheck(gateway)
                .set("payment-check.max-concurrency", 1)
                .start()
                .place("A", ofMillis(1));
        awaitCalls(gateway, 1);

        assertThat(service.move("A", ofHours(1)).refusal()).isEqualTo(Refusal.PAYMENT_CHECK_BEGUN);
        assertThat(service.pay("A", "wx-1").refusal()).isNull();
        answer.complete(Answer.UNPAID);
        // With one call at a time, the next order ends only after the stale answer has been applied.
        service.place("next", ofMillis(1));
        service.await("next", OrderStatus.CANCELLED);
        assertThat(service.eventTypes("A")).containsExactly("order.paid");
    }

    @Test
    void noAnswerCancelsNothingAndHoldsUpNoOtherOrder() {
        gateway.answer(call -> switch (orderId(call)) {
            case "A0" -> Answer.HANG;
            case "A1" -> Answer.status(500);
            case "A2" -> Answer.json("{\"result\":\"MAYBE\"}");
            default -> Answer.UNPAID;
        });
        service.paymentCheck(gateway).set("payment-check.timeout", "1s").start().placeDue("A", 50);

        eventually().until(() -> service.readStatus().status().pendingOrders() == 3);
        for (String id : List.of("A0", "A1", "A2")) {
            eventually().until(() -> about(id, gateway).size() >= 2);
            assertThat(service.order(id).status()).isEqualTo(OrderStatus.PENDING);
        }
        assertThat(service.cancelOrder()
                        .onRequest("A1")
                        .orElseThrow()
                        .change()
                        .after()
                        .status())
                .isEqualTo(OrderStatus.CANCELLED);
    }

    @Test
    void theShopCanAllowCancellingWhatStaysUnverified() {
        gateway.answer(Answer.status(503));
        service.paymentCheck(gateway)
                .set("payment-check.cancel-unverified-after", "500ms")
                .start();
        Order placed = service.place("A", ofMillis(1));

        assertThat(service.await("A", OrderStatus.CANCELLED).state().at())
                .isAfterOrEqualTo(placed.expiresAt().plusMillis(500));
        assertThat(awaitCalls(shop, 1).get(0).data().path("cancelReason").asString())
                .isEqualTo("UNVERIFIED");
        assertThat(gateway.calls()).as("it is asked one last time").hasSize(2);
    }

    @Test
    void twoInstancesAskOnceForEachOrder() {
        gateway.answer(Answer.UNPAID);
        service.paymentCheck(gateway).start();
        try (ServiceDriver second = service.startSecondInstance()) {
            second.placeDue("A", 200);
            awaitCalls(shop, 200);
        }
        assertThat(gateway.calls()).extracting(ShopTest::orderId).hasSize(200).doesNotHaveDuplicates();
    }

    @Test
    void inARolloutAnInstanceWithoutTheCheckCancelsNothingUnasked() {
        gateway.answer(call -> Answer.paid("wx-" + orderId(call)));
        try (ServiceDriver old = service.withOtherSettings().start()) {
            service.paymentCheck(gateway).start();

            old.placeDue("A", 40);

            assertThat(awaitCalls(shop, 40)).extracting(Call::type).containsOnly("order.paid");
            assertThat(old.healthIssues()).isEmpty();
        }
    }

    @Test
    void onceNoInstanceHasTheCheckOrdersWaitUntilItIsSwitchedOff() {
        service.paymentCheck(gateway).start().close();
        try (ServiceDriver forgetful = service.withOtherSettings().start()) {
            forgetful.place("A", ofMillis(1));

            eventually().until(() -> forgetful.healthIssues().contains("payment_check_missing"));
            assertThat(forgetful.order("A").status()).isEqualTo(OrderStatus.PENDING);

            service.set("payment-check.enabled", false).start();
            service.await("A", OrderStatus.CANCELLED);
            assertThat(forgetful.healthIssues()).isEmpty();
        }
        assertThat(gateway.calls()).isEmpty();
    }

    @Test
    void anOrderThatCannotBeWrittenIsNamedAndStopsNoOtherCheck() {
        gateway.answer(Answer.UNPAID);
        service.paymentCheck(gateway).start().execute("""
    CREATE TRIGGER refuse BEFORE UPDATE ON order_timeout_orders FOR EACH ROW
    IF OLD.id = 'A0' AND OLD.state = 'AWAITING_CHECK' THEN SIGNAL SQLSTATE '45000'; END IF""");

        service.placeDue("A", 30);

        assertThat(awaitCalls(shop, 29)).extracting(ShopTest::orderId).doesNotContain("A0");
        assertThat(service.readStatus().issues())
                .singleElement()
                .extracting(HealthIssue::message)
                .asString()
                .endsWith("A0");
    }
}

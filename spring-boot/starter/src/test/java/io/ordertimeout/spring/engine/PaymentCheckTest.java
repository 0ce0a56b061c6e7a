package io.ordertimeout.spring.engine;

import static io.ordertimeout.spring.testing.TestEngine.eventually;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.application.paymentcheck.PaymentVerdict;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.change.Refusal;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.domain.order.Payment;
import io.ordertimeout.spring.testing.TestEngine;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

/** What the payment check needs a database for: row locks, and several instances. */
class PaymentCheckTest extends EngineTest {

    @Test
    void noLockIsHeldWhileTheShopThinksAndAPaymentMeanwhileWins() {
        CompletableFuture<CallResult<PaymentVerdict>> answer = new CompletableFuture<>();
        gateway.answer(call -> answer.join());
        withPaymentCheck().set("payment-check.max-concurrency", 1).start().place("A", ofMillis(1));
        gateway.awaitCalls(1);

        assertThat(service.move("A", ofHours(1)).refusal()).isEqualTo(Refusal.PAYMENT_CHECK_BEGUN);
        assertThat(service.pay("A", "wx-1").refusal()).isNull();
        answer.complete(UNPAID);
        // With one call at a time, the next order ends only after the stale answer has been applied.
        service.place("next", ofMillis(1));
        service.awaitStatus("next", OrderStatus.CANCELLED);
        assertThat(service.eventTypes("A")).containsExactly("order.paid");
    }

    @Test
    void twoInstancesAskOnceForEachOrder() {
        withPaymentCheck().start();
        try (TestEngine second = service.startSecondInstance()) {
            second.placeDue("A", 200);
            shop.awaitCalls(200);
        }
        assertThat(gateway.calls()).hasSize(200).doesNotHaveDuplicates();
    }

    @Test
    void inARolloutAnInstanceWithoutTheCheckCancelsNothingUnasked() {
        gateway.answer(id -> new CallResult.Answered<>(new PaymentVerdict.Paid(new Payment("wx-" + id))));
        try (TestEngine old = service.withOtherSettings().start()) {
            withPaymentCheck().start();

            old.placeDue("A", 40);

            assertThat(shop.awaitCalls(40)).extracting(EngineTest::type).containsOnly(EventType.ORDER_PAID);
            assertThat(old.healthIssues()).isEmpty();
        }
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void onceNoInstanceHasTheCheckOrdersWaitUntilItIsSwitchedOff(CapturedOutput log) {
        withPaymentCheck().start().close();
        try (TestEngine forgetful = service.withOtherSettings().start()) {
            forgetful.place("A", ofMillis(1));

            eventually().until(() -> forgetful.healthIssues().contains("payment_check_missing"));
            assertThat(forgetful.order("A").status()).isEqualTo(OrderStatus.PENDING);

            service.set("payment-check.enabled", false).start();
            service.awaitStatus("A", OrderStatus.CANCELLED);
            assertThat(forgetful.healthIssues()).isEmpty();
            assertThat(log).contains("Orders time out without that check");
        }
        assertThat(gateway.calls()).isEmpty();
    }

    @Test
    void anOrderThatCannotBeWrittenIsNamedAndStopsNoOtherCheck() {
        withPaymentCheck().start().execute("""
    CREATE TRIGGER refuse BEFORE UPDATE ON order_timeout_orders FOR EACH ROW
    IF OLD.id = 'A0' AND OLD.state = 'AWAITING_CHECK' THEN SIGNAL SQLSTATE '45000'; END IF""");

        service.placeDue("A", 30);

        assertThat(shop.awaitCalls(29)).extracting(EngineTest::subject).doesNotContain("A0");
        assertThat(service.useCases().readStatus().issues())
                .singleElement()
                .extracting(HealthIssue::message)
                .asString()
                .endsWith("A0");
    }
}

package io.ordertimeout.bootstrap.shop;

import static io.ordertimeout.bootstrap.shop.ServiceDriver.eventually;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.web.client.testing.Receiver.Answer;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.domain.order.Pause;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class PauseTest extends ShopTest {
    /** Longer than the sweep's delay. */
    private static final Duration EVERY_PATH_HAS_LOOKED = ofMillis(1_500);

    @Test
    void aPauseHoldsOnEveryInstanceAndAcrossRestartsWhileTimersGoOn() {
        service.start().pauseTimeouts().pause(null, null);
        service.place("held", ofMillis(1));
        service.place("paid", ofMillis(1));
        service.close();

        try (ServiceDriver second = service.start().startSecondInstance()) {
            second.letPass(EVERY_PATH_HAS_LOOKED);
            assertThat(second.order("held").status()).isEqualTo(OrderStatus.PENDING);
            assertThat(second.pay("paid", "p1").refusal()).isNull();
            second.pauseTimeouts().resume(Duration.ZERO);
        }
        service.await("held", OrderStatus.CANCELLED);
        assertThat(service.eventTypes("paid")).containsExactly("order.paid");
    }

    @Test
    void aPauseWithADurationEndsByItselfAndGivesAsLongAgain() {
        Pause pause = service.start().pauseTimeouts().pause(ofSeconds(1), null);
        service.place("A", ofMillis(1));
        assertThat(service.await("A", OrderStatus.CANCELLED).expiresAt())
                .isEqualTo(pause.until().plusSeconds(1));
        assertThat(service.eventTypes("A")).containsExactly("order.rescheduled", "order.cancelled");
    }

    @Test
    void aPauseHoldsPaymentChecksThatHaveBegun() {
        gateway.answer(call -> {
            service.pauseTimeouts().pause(null, null);
            return Answer.status(503);
        });
        service.paymentCheck(gateway)
                .set("payment-check.cancel-unverified-after", "1ms")
                .start();
        service.place("A", ofMillis(1));
        eventually().until(() -> service.readStatus().status().pause() != null);

        service.letPass(EVERY_PATH_HAS_LOOKED);
        assertThat(gateway.calls()).hasSize(1);
        assertThat(service.order("A").status()).isEqualTo(OrderStatus.PENDING);

        gateway.answer(Answer.paid("wx-1"));
        service.pauseTimeouts().resume(Duration.ZERO);
        service.await("A", OrderStatus.PAID);
    }
}

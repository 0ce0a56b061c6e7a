package io.ordertimeout.spring.engine;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.domain.order.Pause;
import io.ordertimeout.spring.testing.TestEngine;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class PauseTest extends EngineTest {
    /** Longer than the sweep's delay. */
    private static final Duration EVERY_PATH_HAS_LOOKED = ofMillis(1_500);

    @Test
    void aPauseHoldsOnEveryInstanceAndAcrossRestartsWhileTimersGoOn() {
        service.start().useCases().pauseTimeouts().pause(null, null);
        service.place("held", ofMillis(1));
        service.place("paid", ofMillis(1));
        service.close();

        try (TestEngine second = service.start().startSecondInstance()) {
            second.letPass(EVERY_PATH_HAS_LOOKED);
            assertThat(second.order("held").status()).isEqualTo(OrderStatus.PENDING);
            assertThat(second.pay("paid", "p1").refusal()).isNull();
            second.useCases().pauseTimeouts().resume(Duration.ZERO);
        }
        service.awaitStatus("held", OrderStatus.CANCELLED);
        assertThat(service.eventTypes("paid")).containsExactly("order.paid");
    }

    @Test
    void aPauseWithADurationEndsByItselfAndGivesAsLongAgain() {
        // It gets its end only once the order is in it, however long the placing takes.
        service.start().useCases().pauseTimeouts().pause(null, null);
        service.place("A", ofMillis(1));
        Pause pause = service.useCases().pauseTimeouts().pause(ofSeconds(3), null);

        assertThat(service.awaitStatus("A", OrderStatus.CANCELLED).expiresAt())
                .isEqualTo(pause.until().plus(Duration.between(pause.since(), pause.until())));
        assertThat(service.eventTypes("A")).containsExactly("order.rescheduled", "order.cancelled");
    }
}

package io.ordertimeout.application.order;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.application.testing.UseCases;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.domain.order.Pause;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.value.Deadline;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PauseTimeoutsTest {
    private final UseCases service = new UseCases();
    private final Instant start = service.clock.instant();

    @Test
    void aPauseHoldsTimeoutsButNotRemindersOrTimers() {
        service.place("A", ofMinutes(5), ofMinutes(1));
        service.timers.set(new TimerId("welcome", "u1"), new Deadline.After(ofMinutes(5)), null);
        service.pause.pause(null, null);

        service.advance(ofMinutes(4));
        service.advance(ofMinutes(60));

        assertThat(service.eventTypes()).containsExactly(EventType.ORDER_REMINDER, EventType.TIMER_FIRED);
    }

    @Test
    void aResumeGivesTheGraceToThoseWhoFellDueInThePauseOrWouldInTheGrace() {
        service.place("before", ofMinutes(1));
        service.place("during", ofMinutes(3));
        service.place("in-the-grace", ofMinutes(8));
        service.place("after", ofMinutes(60));
        service.clock.advance(ofMinutes(2));
        service.pause.pause(null, null);
        service.advance(ofMinutes(5));

        service.pause.resume(null);

        assertThat(List.of("before", "during", "in-the-grace", "after"))
                .extracting(this::deadlineInMinutes)
                .containsExactly(1L, 12L, 12L, 60L);
        assertThat(service.stores.pauses().latest()).isEmpty();
        service.advance(Duration.ZERO);
        assertThat(service.order("before").status()).isEqualTo(OrderStatus.CANCELLED);
    }

    @Test
    void theDefaultGraceIsAtMostTheDefaultTimeout() {
        service.place("A", ofMinutes(1));
        service.pause.pause(null, null);
        service.advance(ofMinutes(60));

        service.pause.resume(null);

        assertThat(deadlineInMinutes("A")).isEqualTo(60 + UseCases.DEFAULT_TIMEOUT.toMinutes());
    }

    @Test
    void aTimedPauseGivesItsGraceWithoutAResume() {
        service.place("A", ofMinutes(1));
        service.pause.pause(ofMinutes(5), ofMinutes(30));

        service.advance(ofMinutes(6));

        assertThat(deadlineInMinutes("A")).isEqualTo(35);
        assertThat(service.eventTypes()).containsExactly(EventType.ORDER_RESCHEDULED);
    }

    @ParameterizedTest
    @ValueSource(ints = {34, 600})
    void aGraceThatNoInstanceWasUpForBeginsWhenOneIs(int minutesDown) {
        service.place("A", ofMinutes(1));
        service.pause.pause(ofMinutes(5), ofMinutes(30));
        service.clock.advance(ofMinutes(minutesDown));

        service.cancelOrder.onAlarms(List.of("A"), UseCases.BACKEND);
        service.granter.run();

        assertThat(service.order("A").status()).isEqualTo(OrderStatus.PENDING);
        assertThat(deadlineInMinutes("A")).isEqualTo(minutesDown + 30);
        assertThat(service.stores.pauses().latest()).isEmpty();
    }

    @Test
    void aNewPauseFirstGrantsTheGraceOfOneThatHasEnded() {
        service.place("A", ofMinutes(1));
        service.pause.pause(ofMinutes(5), ofMinutes(30));
        service.clock.advance(ofMinutes(5).plusSeconds(1));

        assertThat(service.pause.pause(null, null)).isEqualTo(new Pause(service.clock.instant(), null, null));
        assertThat(deadlineInMinutes("A")).isEqualTo(35);
    }

    @Test
    void pausingAgainKeepsTheStartAndTheGraceAndShortensOnlyIfAllowed() {
        service.pause.pause(ofMinutes(60), ofMinutes(7));
        service.advance(ofMinutes(1));

        assertThat(service.pause.pauseAtLeast(ofMinutes(2), null)).isEmpty();
        assertThat(service.pause.pause(ofMinutes(2), null))
                .isEqualTo(new Pause(start, start.plus(ofMinutes(3)), ofMinutes(7)));
    }

    @Test
    void aResumeWithoutAPauseGivesNoGrace() {
        service.place("A", ofMinutes(1));

        service.pause.resume(ofMinutes(30));

        assertThat(deadlineInMinutes("A")).isEqualTo(1);
    }

    private long deadlineInMinutes(String id) {
        return Duration.between(start, service.order(id).expiresAt()).toMinutes();
    }
}

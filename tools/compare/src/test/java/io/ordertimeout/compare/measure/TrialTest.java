package io.ordertimeout.compare.measure;

import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import io.ordertimeout.compare.workload.PlannedOrder;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.mockito.ArgumentCaptor;

class TrialTest {
    private static final Instant NOW = Instant.parse("2027-01-01T08:00:00Z");
    private static final PlannedOrder UNPAID = new PlannedOrder("A1", null, null, ZERO, null);

    private final Contender contender = mock();
    private final Clock clock = mock();
    private final CountDownLatch abort = new CountDownLatch(1);
    private final Trial trial = new Trial(contender, abort);

    @BeforeEach
    void stopTime() {
        when(contender.clock()).thenReturn(clock);
        when(clock.instant()).thenReturn(NOW);
    }

    @Test
    void theDatabaseSaysWhatWasMissedWhateverTheContenderReported() {
        ArgumentCaptor<Contender.CancellationListener> listener = ArgumentCaptor.captor();
        trial.start();
        verify(contender).start(listener.capture());
        when(contender.stillOpen(List.of("A1"))).thenReturn(List.of("A1"));
        TimedAction claim = new TimedAction(ZERO, () -> listener.getValue().cancelled("A1", "liar", NOW));

        assertThat(trial.run(List.of(UNPAID), List.of(claim), ZERO, ZERO).missed())
                .isOne();
    }

    @Test
    void anOrderWhosePaymentCameTooLateCountsAsDue() {
        when(contender.pay("in-time")).thenReturn(true);
        List<PlannedOrder> orders = Stream.of("in-time", "too-late")
                .map(id -> new PlannedOrder(id, ZERO, ZERO, ZERO, null))
                .toList();

        assertThat(trial.run(orders, List.of(), ZERO, ZERO))
                .extracting(Measurement::paid, Measurement::due)
                .containsExactly(1, 1);
    }

    @Test
    void refusesToMeasureOrdersThatWerePlacedAfterTheStart() {
        when(clock.instant()).thenReturn(NOW, NOW.plusSeconds(3));

        assertThatThrownBy(() -> trial.run(List.of(UNPAID), List.of(), Duration.ofSeconds(1), ZERO))
                .isInstanceOfSatisfying(
                        LeadTooShortException.class, e -> assertThat(e.needed()).hasSeconds(3));
    }

    @Test
    void placesNothingOnceAborted() {
        abort.countDown();

        assertThatThrownBy(() -> trial.load(Stream.of(UNPAID))).isInstanceOf(CancellationException.class);
        verify(contender, never()).place(any());
    }
}

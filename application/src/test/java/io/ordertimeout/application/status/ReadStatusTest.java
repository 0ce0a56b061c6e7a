package io.ordertimeout.application.status;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import io.ordertimeout.application.delivery.DeliveryStore;
import io.ordertimeout.application.delivery.ReceiverRegistry;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.alarm.TimeoutPort;
import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.order.Pause;
import io.ordertimeout.domain.order.PauseStore;
import io.ordertimeout.domain.testing.SteppedClock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ReadStatusTest {
    private final SteppedClock clock = new SteppedClock();
    private final TimeoutPort timeouts = mock(TimeoutPort.class);
    private final BacklogCounts counts = mock(BacklogCounts.class);
    private final PauseStore pauses = mock(PauseStore.class);
    private final DeliveryStore deliveries = mock(DeliveryStore.class);

    private final ReceiverRegistry receivers = mock(ReceiverRegistry.class);
    private final ReadStatus status = new ReadStatus(
            new ReadStatus.Setup("redis", "H2", new Cures(Map.of())),
            new ReadStatus.Sources(timeouts::health, mock(StoreHealth.class), counts, pauses, receivers, deliveries),
            List.of(),
            clock);

    @Test
    void beingOverdueDegradesOnlyAfterThirtySeconds() {
        when(counts.oldestOverdue()).thenReturn(Optional.of(clock.instant()));

        clock.advance(Duration.ofMillis(29_999));
        assertThat(status.issues()).isEmpty();

        clock.advance(Duration.ofMillis(1));
        assertThat(status.issues()).extracting(HealthIssue::code).containsExactly("overdue");
    }

    @Test
    void beingOverdueNamesItsCause() {
        when(counts.oldestOverdue()).thenReturn(Optional.of(clock.instant().minusSeconds(40)));
        assertThat(status.issues().get(0).arguments()).isEqualTo(Map.of("cause", "backlog", "seconds", "40"));

        when(counts.awaitingCheck()).thenReturn(100L);
        assertThat(status.issues().get(0).arguments()).containsEntry("cause", "payment_check_behind");

        when(counts.hasUnansweredCheck()).thenReturn(true);
        assertThat(status.issues().get(0).message()).contains("the payment check gives no answer");

        when(pauses.current()).thenReturn(Optional.of(new Pause(clock.instant(), null, null)));
        assertThat(status.issues().get(1).arguments()).containsEntry("cause", "paused");
    }

    @Test
    void givesEveryReasonAndEachWebhooksBacklog() {
        when(timeouts.health()).thenReturn(Optional.of(new HealthIssue("silent", "message", "cure")));
        when(pauses.current()).thenReturn(Optional.of(new Pause(clock.instant(), null, null)));
        when(receivers.known()).thenReturn(List.of("shop"));

        when(receivers.active()).thenReturn(Map.of("shop", EventFilter.ALL));
        when(deliveries.backlogs()).thenReturn(Map.of("shop", new DeliveryStore.Backlog(13, 5, 2)));

        assertThat(status.status().issues())
                .extracting(HealthIssue::code)
                .containsExactly("silent", "paused", "dead_deliveries");
        assertThat(status.status().receivers()).containsExactly(new Status.ReceiverBacklog("shop", 13, 5, 2, null));
    }
}

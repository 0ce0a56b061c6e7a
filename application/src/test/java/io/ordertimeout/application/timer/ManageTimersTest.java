package io.ordertimeout.application.timer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import io.ordertimeout.application.testing.UseCases;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.Refusal;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.timer.Timer;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.timer.TimerStatus;
import io.ordertimeout.domain.timer.TimerStore;
import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.domain.value.JsonObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ManageTimersTest {
    private static final Duration HOUR = Duration.ofHours(1);
    private static final Deadline IN_AN_HOUR = new Deadline.After(HOUR);
    private static final TimerId ID = new TimerId("welcome", "u1");

    private final UseCases service = new UseCases();
    private final ManageTimers timers = service.timers;

    @Test
    void aTimerFiresOnceForEachTimeThatItIsSet() {
        assertThat(timers.set(ID, IN_AN_HOUR, new JsonObject("{\"n\":1}")).before())
                .isNull();
        service.advance(HOUR);
        timers.fireDue(List.of(ID.path()), UseCases.BACKEND);
        assertThat(timers.set(ID, IN_AN_HOUR, new JsonObject("{\"n\":2}")).before())
                .isNotNull();
        service.advance(HOUR);

        assertThat(service.stores.events())
                .extracting(event -> ((Event.OfTimer) event).timer().payload().text())
                .containsExactly("{\"n\":1}", "{\"n\":2}");
    }

    @Test
    void creatingDoesNotReviveATimerThatHasFired() {
        timers.create(ID, IN_AN_HOUR, null);
        service.advance(HOUR);

        assertThat(timers.create(ID, IN_AN_HOUR, null).refusal()).isEqualTo(Refusal.TIMER_EXISTS);
        assertThat(timers.find(ID)).map(Timer::status).contains(TimerStatus.FIRED);
    }

    @Test
    void anExtendedTimerWaitsAndACancelledOneNeverFires() {
        List<Change<?>> changes = new ArrayList<>();
        changes.add(timers.set(ID, IN_AN_HOUR, null));
        changes.add(timers.extend(ID, HOUR).orElseThrow());
        service.advance(HOUR);
        changes.add(timers.cancel(ID).orElseThrow());
        service.advance(HOUR);

        assertThat(service.stores.events()).isEmpty();
        assertThat(service.published).isEqualTo(changes);
    }

    @Test
    void anUnknownTimerGivesNothing() {
        assertThat(timers.cancel(ID)).isEmpty();
        assertThat(timers.extend(ID, HOUR)).isEmpty();
        assertThat(timers.find(ID)).isEmpty();
    }

    @Test
    void aTimerThatRetentionDeletesWhileItIsSetIsCreated() {
        TimerStore store = mock(TimerStore.class);
        when(store.addIfAbsent(any())).thenReturn(false, true);

        Change<Timer> change = new ManageTimers(store, changes -> {}, service.clock).set(ID, IN_AN_HOUR, null);

        assertThat(change.before()).isNull();
    }
}

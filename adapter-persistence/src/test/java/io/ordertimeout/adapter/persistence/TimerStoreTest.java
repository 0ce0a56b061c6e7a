package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.application.search.TimerCriteria;
import io.ordertimeout.domain.timer.Timer;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.timer.TimerStatus;
import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.domain.value.Page;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimerStoreTest extends StoreTest {
    @Test
    void countsAFiredTimerOnlyOnceItIsSetAnew() {
        fireTimer("welcome", "u1");
        fireTimer("welcome", "u2");
        stores.timers()
                .change(
                        new TimerId("welcome", "u1"),
                        (timer, now) -> timer.reset(new Deadline.After(HOUR), null, null, now));

        assertThat(stores.backlogCounts().pendingTimers()).isEqualTo(1);
    }

    @Test
    void listsByKindAndStatus() {
        for (String path : List.of("a/1", "a/2", "a/|", "a.b/1", "ab/1")) {
            stores.timers().addIfAbsent(Timer.pending(TimerId.ofPath(path), new Deadline.After(HOUR), null, now()));
        }
        stores.timers().change(TimerId.ofPath("a/2"), Timer::cancel);

        Page<Timer> first = stores.timerSearch().list(TimerCriteria.of("a", null), null, 2);

        assertThat(paths(first)).containsExactly("a/1", "a/2");
        assertThat(paths(stores.timerSearch().list(TimerCriteria.of("a", null), first.next(), 2)))
                .containsExactly("a/|");
        assertThat(paths(stores.timerSearch().list(TimerCriteria.of("a", TimerStatus.PENDING), null, 9)))
                .containsExactly("a/1", "a/|");
        assertThat(paths(stores.timerSearch().list(TimerCriteria.of(null, TimerStatus.CANCELLED), null, 9)))
                .containsExactly("a/2");
        assertThat(paths(stores.timerSearch().list(TimerCriteria.of(null, null), null, 9)))
                .hasSize(5);
    }

    private static List<String> paths(Page<Timer> page) {
        return page.items().stream().map(timer -> timer.id().path()).toList();
    }
}

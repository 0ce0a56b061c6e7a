package io.ordertimeout.application.dispatch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.verifyNoInteractions;

import io.ordertimeout.domain.alarm.AlarmKey;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.change.StoreUnavailableException;
import io.ordertimeout.domain.change.UnavailableReason;
import io.ordertimeout.domain.order.OrderStore;
import io.ordertimeout.domain.testing.SteppedClock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DueAlarmDispatcherTest {
    private final SteppedClock clock = new SteppedClock();
    private final OrderStore orders = mock(OrderStore.class);
    private final List<List<String>> committed = new ArrayList<>();
    private final List<List<String>> firedTimers = new ArrayList<>();
    private RuntimeException failureOfBad = new IllegalStateException("unreadable");
    private final DueAlarmDispatcher dispatcher = new DueAlarmDispatcher(
            new BadRowIsolator("order", orders, clock).guard(this::cancel), (ids, by) -> firedTimers.add(ids));

    @Test
    void handlesDueAlarmsInBatchesAndKeepsTimersApart() {
        dispatcher.onDue(AlarmKind.TIMER, List.of(AlarmKey.timer("welcome/u1")), FiredBy.SWEEP);
        fire(IntStream.range(0, 1_200).mapToObj(i -> "o" + i).toList());

        while (dispatcher.backlog(AlarmKind.DEADLINE) > 0) {
            dispatcher.handleBatch();
        }

        assertThat(committed).extracting(List::size).containsExactly(999, 201);
        assertThat(firedTimers).containsExactly(List.of("welcome/u1"));
    }

    @Test
    void ordersRemindersAndTimersTakeTurnsThoughAMailingCameFirstAndOverflowed() {
        dispatcher.onDue(AlarmKind.TIMER, Collections.nCopies(200_000, AlarmKey.timer("mail/u1")), FiredBy.SWEEP);
        dispatcher.onDue(AlarmKind.REMINDER, Collections.nCopies(5_000, AlarmKey.order("reminded")), FiredBy.SWEEP);
        fire(Collections.nCopies(5_000, "due"));

        while (firedTimers.size() + committed.size() < 6) {
            dispatcher.handleBatch();
        }

        assertThat(firedTimers).hasSize(2);
        assertThat(committed).extracting(ids -> ids.get(0)).containsExactly("reminded", "due", "reminded", "due");
    }

    @Test
    void aBadRowIsPutOffAndTheOthersGoThrough() {
        fire(List.of("a", "bad", "b"));

        dispatcher.handleBatch();

        assertThat(committed).containsExactly(List.of("a"), List.of("b"));
        verify(orders).postpone("bad", clock.instant().plus(BadRowIsolator.WAIT));
    }

    @Test
    void anOutageBlamesNoRow() {
        failureOfBad = new StoreUnavailableException(UnavailableReason.UNREACHABLE, "Connection refused", null);
        fire(List.of("a", "bad"));

        assertThatThrownBy(dispatcher::handleBatch).isSameAs(failureOfBad);

        verifyNoInteractions(orders);
        assertThat(dispatcher.backlog(AlarmKind.DEADLINE)).isZero();
    }

    @Test
    void dropsWhatOverflowsRatherThanBlockOrGrow() {
        fire(Collections.nCopies(200_000, "o"));

        assertThat(dispatcher.backlog(AlarmKind.DEADLINE)).isEqualTo(50_000);
    }

    private void fire(List<String> ids) {
        dispatcher.onDue(AlarmKind.DEADLINE, ids.stream().map(AlarmKey::order).toList(), FiredBy.SWEEP);
    }

    private void cancel(List<String> ids, FiredBy by) {
        assertThat(by).isEqualTo(FiredBy.SWEEP);
        if (ids.contains("bad")) {
            throw failureOfBad;
        }
        committed.add(ids);
    }
}

package io.ordertimeout.application.testing;

import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.Decision;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.testing.FakeAlarmSource;
import io.ordertimeout.domain.timer.Timer;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.timer.TimerStore;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

final class InMemoryTimerStore extends InMemoryLockingStore<Timer> implements TimerStore {
    InMemoryTimerStore(Clock clock, FakeAlarmSource alarms, List<Event> events) {
        super(clock, alarms, events);
    }

    @Override
    public synchronized boolean addIfAbsent(Timer timer) {
        boolean absent = find(timer.id()).isEmpty();
        if (absent) {
            put(timer);
        }
        return absent;
    }

    @Override
    public Optional<Change<Timer>> change(TimerId id, Decision<Timer> decision) {
        return changeSkippingLocked(List.of(id.path()), decision).stream().findFirst();
    }

    @Override
    public Optional<Timer> find(TimerId id) {
        return row(id.path());
    }

    @Override
    Event eventOf(Change<Timer> change, String id, long position) {
        return new Event.OfTimer(id, position, change.at(), change.detail(), change.after());
    }

    @Override
    Timer withAlarmAt(Timer timer, Instant at) {
        return new Timer(
                timer.id(), timer.status(), at, timer.fireAt(), timer.payload(), timer.firedBy(), timer.context());
    }
}

package io.ordertimeout.application.testing;

import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.Decision;
import io.ordertimeout.domain.change.LockingStore;
import io.ordertimeout.domain.change.Scheduled;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.testing.FakeAlarmSource;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the in-memory stores of orders and timers share. One lock stands for all row locks, so no row is ever skipped. */
abstract class InMemoryLockingStore<T extends Scheduled> implements LockingStore<T> {
    private final Map<String, T> rows = new HashMap<>();
    private final Clock clock;
    private final FakeAlarmSource alarms;
    private final List<Event> events;

    InMemoryLockingStore(Clock clock, FakeAlarmSource alarms, List<Event> events) {
        this.clock = clock;
        this.alarms = alarms;
        this.events = events;
    }

    abstract Event eventOf(Change<T> change, String id, long position);

    /** The row with its alarm at another time, and nothing else changed. */
    abstract T withAlarmAt(T row, Instant at);

    @Override
    public synchronized List<Change<T>> changeSkippingLocked(Collection<String> ids, Decision<T> decision) {
        Decision<T> chosen = decision.whenLocked();
        Instant now = clock.instant();
        // All rows are decided before any is written, so a decision that throws changes nothing.
        List<Change<T>> changes = ids.stream()
                .distinct()
                .flatMap(id -> row(id).stream())
                .map(row -> chosen.decide(row, now))
                .toList();
        changes.forEach(this::commit);
        return changes;
    }

    @Override
    public synchronized void postpone(String id, Instant until) {
        row(id).filter(row -> row.alarm() != null).ifPresent(row -> put(withAlarmAt(row, until)));
    }

    synchronized Optional<T> row(String id) {
        return Optional.ofNullable(rows.get(id));
    }

    synchronized void put(T row) {
        rows.put(row.alarmKey().id(), row);
        if (row.alarm() == null) {
            alarms.remove(List.of(row.alarmKey()));
        } else {
            alarms.put(List.of(row.alarm()));
        }
    }

    synchronized void clear() {
        alarms.remove(rows.values().stream().map(Scheduled::alarmKey).toList());
        rows.clear();
    }

    private void commit(Change<T> change) {
        put(change.after());
        if (change.detail() != null) {
            synchronized (events) {
                int position = events.size() + 1;
                events.add(eventOf(change, "evt_" + position, position));
            }
        }
    }
}

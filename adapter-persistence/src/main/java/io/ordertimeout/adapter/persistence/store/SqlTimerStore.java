package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.Decision;
import io.ordertimeout.domain.timer.Timer;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.timer.TimerStatus;
import io.ordertimeout.domain.timer.TimerStore;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Timers, in one table. */
final class SqlTimerStore extends SqlLockingStore<Timer> implements TimerStore {

    SqlTimerStore(Tables tables, EventWriter events, Clock clock) {
        super(tables, StateTable.TIMERS, events, clock);
    }

    @Override
    public boolean addIfAbsent(Timer timer) {
        TimerRow row = TimerRow.of(timer);
        if (database.locksGaps()) {
            // A failed INSERT would keep a shared lock, and two callers that both went on to change the timer would
            // deadlock.
            return database.write(() -> {
                lockOrInsertPlaceholder(row.id());
                return tables.timers().fillPlaceholder(row) == 1;
            });
        }
        return database.insertIfAbsent(() -> tables.timers().insert(row) == 1);
    }

    @Override
    public Optional<Change<Timer>> change(TimerId id, Decision<Timer> decision) {
        return database.writeWaitingForLocks(() -> change(List.of(id.path()), LockMode.WAIT, decision)).stream()
                .findFirst();
    }

    @Override
    public Optional<Timer> find(TimerId id) {
        return lock(List.of(id.path()), LockMode.NONE).stream().findFirst();
    }

    @Override
    protected List<Timer> lock(List<String> ids, LockMode mode) {
        return tables.timers().find(ids, mode.sql).stream()
                .map(TimerRow::toTimer)
                .toList();
    }

    @Override
    protected void update(List<Change<Timer>> changes, Map<String, Long> endBatches) {
        TimerMapper timers = tables.timers();
        List<Change<Timer>> closed = new ArrayList<>();
        for (Change<Timer> change : changes) {
            if (change.after().status() == TimerStatus.PENDING) {
                timers.replace(TimerRow.of(change.after()));
            } else {
                closed.add(change);
            }
        }
        updateInGroups(closed, TimerMapper.Closing::of, timers::close);
    }
}

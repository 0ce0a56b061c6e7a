package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;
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
import org.apache.ibatis.session.SqlSession;

/** Timers, in one table. */
final class SqlTimerStore extends SqlLockingStore<Timer> implements TimerStore {

    SqlTimerStore(Database database, EventWriter events, Clock clock) {
        super(database, StateTable.TIMERS, events, clock);
        database.addMappers(TimerMapper.class);
    }

    @Override
    public boolean addIfAbsent(Timer timer) {
        TimerRow row = TimerRow.of(timer);
        if (database.locksGaps()) {
            // A failed INSERT would keep a shared lock, and two callers that both went on to change the timer would
            // deadlock.
            return database.write(session -> {
                lockOrInsertPlaceholder(session, row.id());
                return session.getMapper(TimerMapper.class).fillPlaceholder(row) == 1;
            });
        }
        return database.insertIfAbsent(
                session -> session.getMapper(TimerMapper.class).insert(row) == 1);
    }

    @Override
    public Optional<Change<Timer>> change(TimerId id, Decision<Timer> decision) {
        return database
                .writeWaitingForLocks(session -> change(session, List.of(id.path()), LockMode.WAIT, decision))
                .stream()
                .findFirst();
    }

    @Override
    public Optional<Timer> find(TimerId id) {
        return database.read(session -> session.getMapper(TimerMapper.class).find(List.of(id.path()), "")).stream()
                .findFirst()
                .map(TimerRow::toTimer);
    }

    @Override
    protected List<Timer> lock(SqlSession session, List<String> ids, LockMode mode) {
        return session.getMapper(TimerMapper.class).find(ids, mode.sql).stream()
                .map(TimerRow::toTimer)
                .toList();
    }

    @Override
    protected void update(SqlSession session, List<Change<Timer>> changes, Map<String, Long> endBatches) {
        TimerMapper timers = session.getMapper(TimerMapper.class);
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

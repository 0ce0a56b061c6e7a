package io.ordertimeout.adapter.persistence.store;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.application.search.TimeRange;
import io.ordertimeout.domain.alarm.AlarmKind;
import java.time.Clock;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the index on state and time, without locks. */
final class StateIndex {

    private final Database database;
    private final StateMapper mapper;
    private final KeysetReader reader;

    private final Map<AlarmKind, ScanStart> scanStarts = new EnumMap<>(AlarmKind.class);
    private final Clock clock;

    StateIndex(Tables tables, Clock clock) {
        this.database = tables.database();
        this.mapper = tables.states();
        this.reader = new KeysetReader(database);
        this.clock = clock;
        Stream.of(AlarmKind.values()).forEach(kind -> scanStarts.put(kind, new ScanStart()));
    }

    /** The next rows of a state whose time is in the range. */
    List<KeysetCursor> after(
            StateTable table, RowState state, TimeRange range, @Nullable KeysetCursor cursor, int limit) {
        return database.read(() -> reader.read(KeysetQuery.ofState(database, table, state, range), cursor, limit));
    }

    /** Counts the rows of a state whose time is at most {@code until}. */
    long count(StateTable table, RowState state, long until) {
        return mapper.count(KeysetQuery.indexed(database, table.tableName(), "", "by_state"), state, until);
    }

    /** The same, but it stops at the limit. */
    long countUpTo(StateTable table, RowState state, long until, int limit) {
        return mapper.countUpTo(KeysetQuery.indexed(database, table.tableName(), "", "by_state"), state, until, limit);
    }

    /** The soonest alarm of each of these kinds that has one, in a single statement. */
    Map<AlarmKind, Instant> soonest(Set<AlarmKind> kinds) {
        long now = clock.millis();
        Map<String, Long> from = new HashMap<>();
        scanStarts.forEach(
                (kind, start) -> from.put(kind.name(), kinds.contains(kind) ? start.get(now) : Long.MAX_VALUE));
        StateMapper.Soonest row = mapper.soonest(from);
        Map<AlarmKind, Instant> soonest = new EnumMap<>(AlarmKind.class);
        for (AlarmKind kind : kinds) {
            Long at = switch (kind) {
                case DEADLINE -> row.deadline();
                case REMINDER -> row.reminder();
                case PAYMENT_CHECK -> row.paymentCheck();
                case PAYMENT_RECHECK -> row.paymentRecheck();
                case TIMER -> row.timer();
            };
            requireNonNull(scanStarts.get(kind))
                    .advance(requireNonNull(from.get(kind.name())), at == null ? now : at, now);
            if (at != null) {
                soonest.put(kind, Instant.ofEpochMilli(at));
            }
        }
        return soonest;
    }

    Optional<Instant> oldestAwaitingCheck(RowState state) {
        return mapper.oldestAwaitingCheck(state).map(Instant::ofEpochMilli);
    }

    boolean hasUnansweredCheck() {
        return mapper.unansweredChecks() > 0;
    }
}

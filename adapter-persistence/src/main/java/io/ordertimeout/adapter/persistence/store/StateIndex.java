package io.ordertimeout.adapter.persistence.store;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.adapter.persistence.database.Database;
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

/** Reads the index on state and time, without locks. */
final class StateIndex {

    private final Database database;
    private final Map<StateTable, String> hints = new EnumMap<>(StateTable.class);

    private final Map<AlarmKind, ScanStart> scanStarts = new EnumMap<>(AlarmKind.class);
    private final Clock clock;

    StateIndex(Database database, Clock clock) {
        this.clock = clock;
        Stream.of(AlarmKind.values()).forEach(kind -> scanStarts.put(kind, new ScanStart()));
        this.database = database;
        database.addRowMapper(KeysetCursor.class, (row, number) -> new KeysetCursor(row.getLong(1), row.getString(2)));
        database.addMappers(StateMapper.class);

        for (StateTable table : StateTable.values()) {
            hints.put(table, database.dialect().indexHint(database.tablePrefix() + table.tableName() + "_by_state"));
        }
    }

    /** The next rows of a state whose time is at most {@code until}. */
    List<KeysetCursor> after(StateTable table, RowState state, KeysetCursor cursor, long until, int limit) {
        String hint = requireNonNull(hints.get(table));
        return database.read(session -> {
            StateMapper mapper = session.getMapper(StateMapper.class);
            return KeysetRange.read(
                    most -> cursor.id().isEmpty() || cursor.at() > until
                            ? List.of()
                            : mapper.restOfInstant(table.tableName(), hint, state, cursor.at(), cursor.id(), most),
                    most -> mapper.later(table.tableName(), hint, state, cursor.at(), until, most),
                    limit);
        });
    }

    /** Counts the rows of a state whose time is at most {@code until}, and stops at the limit. */
    long count(StateTable table, RowState state, long until, int limit) {
        String hint = requireNonNull(hints.get(table));
        return database.read(session -> {
            StateMapper mapper = session.getMapper(StateMapper.class);
            return limit == CountCache.ALL
                    ? mapper.count(table.tableName(), hint, state, until)
                    : mapper.countUpTo(table.tableName(), hint, state, until, limit);
        });
    }

    /** The soonest alarm of each of these kinds that has one, in a single statement. */
    Map<AlarmKind, Instant> soonest(Set<AlarmKind> kinds) {
        long now = clock.millis();
        Map<String, Long> from = new HashMap<>();
        scanStarts.forEach(
                (kind, start) -> from.put(kind.name(), kinds.contains(kind) ? start.get(now) : Long.MAX_VALUE));
        StateMapper.Soonest row = database.read(
                        session -> session.getMapper(StateMapper.class).soonest(from))
                .orElse(new StateMapper.Soonest(null, null, null, null, null));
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
        return database.read(session -> session.getMapper(StateMapper.class).oldestAwaitingCheck(state))
                .map(Instant::ofEpochMilli);
    }

    boolean hasUnansweredCheck() {
        return database.read(session -> session.getMapper(StateMapper.class).unansweredChecks()) > 0;
    }
}

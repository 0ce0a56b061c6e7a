package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.application.search.TimeRange;
import io.ordertimeout.application.search.TimerCriteria;
import io.ordertimeout.application.search.TimerSearch;
import io.ordertimeout.domain.timer.Timer;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.timer.TimerStatus;
import io.ordertimeout.domain.value.Page;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

/** Picks the index for each list of timers. A timer's id is {@code kind/key}, so a kind is a range of ids. */
record SqlTimerSearch(Database database, SqlTimerSearch.Mapper mapper, TimerMapper timers, KeysetReader reader)
        implements TimerSearch {
    /** Sorts after every character of a kind. */
    private static final String AFTER_ALL_KINDS = "~";

    interface Mapper {
        String IDS = "SELECT 0 AS list_at, id FROM ${t}timers ";
        String BETWEEN = "id > #{after} AND id < #{before}";

        @Select(IDS + "${by_key} WHERE " + BETWEEN + " ORDER BY id LIMIT #{limit}")
        List<KeysetCursor> between(String after, String before, int limit);

        @Select(IDS + "${timers_by_state_and_id} WHERE state = #{state} AND " + BETWEEN
                + " ORDER BY ${state,} id LIMIT #{limit}")
        List<KeysetCursor> inStateBetween(TimerStatus state, String after, String before, int limit);
    }

    SqlTimerSearch(Database database) {
        this(database, database.mapper(Mapper.class), database.mapper(TimerMapper.class), new KeysetReader(database));
    }

    @Override
    public Page<Timer> list(TimerCriteria criteria, @Nullable String cursor, int limit) {
        return KeysetReader.page(
                after -> positions(criteria, after.orElse(null), limit + 1),
                ids -> matching(criteria, ids),
                cursor,
                limit);
    }

    private List<KeysetCursor> positions(TimerCriteria criteria, @Nullable KeysetCursor after, int limit) {
        if (criteria.key() != null) {
            return withKey(criteria.key(), criteria, after, limit);
        }
        return criteria.byDeadline() ? byDeadline(criteria, after, limit) : byId(criteria, after, limit);
    }

    private List<KeysetCursor> byId(TimerCriteria criteria, @Nullable KeysetCursor cursor, int limit) {
        String kind = criteria.kind();
        TimerStatus status = criteria.status();
        String after = Collections.max(List.of(kind == null ? "" : kind + "/", cursor == null ? "" : cursor.id()));
        String before = kind == null ? AFTER_ALL_KINDS : TimerId.pathAfterKind(kind);
        return status == null
                ? mapper.between(after, before, limit)
                : mapper.inStateBetween(status, after, before, limit);
    }

    private List<KeysetCursor> byDeadline(TimerCriteria criteria, @Nullable KeysetCursor after, int limit) {
        String kind = criteria.kind();
        List<KeysetQuery> queries = Stream.of(TimerStatus.values())
                .filter(criteria::allows)
                .map(state -> kind == null
                        ? KeysetQuery.ofState(database, StateTable.TIMERS, state, TimeRange.ALL)
                        : ofKind(kind, state))
                .toList();
        return reader.merged(queries, after, limit);
    }

    private KeysetQuery ofKind(String kind, TimerStatus state) {
        return new KeysetQuery(
                KeysetQuery.indexed(database, "timers", "", "by_kind"),
                "kind = #{q.values.kind} AND state = #{q.values.state}",
                "kind, state",
                "state_at",
                "id",
                Map.of("kind", kind, "state", state.name()));
    }

    /** A key has at most one timer of each kind, so they are looked up by id, and need no index of their own. */
    private List<KeysetCursor> withKey(String key, TimerCriteria criteria, @Nullable KeysetCursor after, int limit) {
        Stream<String> kinds = criteria.kind() == null
                ? SkipScan.distinct(this::kindAfter, TimerId::pathAfterKind)
                : Stream.of(criteria.kind());
        Comparator<KeysetCursor> order = KeysetCursor.order(database.dialect());
        return matching(
                        criteria,
                        kinds.map(kind -> new TimerId(kind, key).path()).toList())
                .values()
                .stream()
                .map(timer -> new KeysetCursor(
                        criteria.byDeadline() ? timer.statusAt().toEpochMilli() : 0,
                        timer.id().path()))
                .filter(position -> after == null || order.compare(position, after) > 0)
                .sorted(order)
                .limit(limit)
                .toList();
    }

    private Optional<String> kindAfter(String path) {
        return mapper.between(path, AFTER_ALL_KINDS, 1).stream()
                .findFirst()
                .map(first -> TimerId.ofPath(first.id()).kind());
    }

    private Map<String, Timer> matching(TimerCriteria criteria, List<String> ids) {
        return timers.find(ids, "").stream()
                .filter(row -> criteria.allows(row.state()))
                .collect(Collectors.toMap(TimerRow::id, TimerRow::toTimer));
    }
}

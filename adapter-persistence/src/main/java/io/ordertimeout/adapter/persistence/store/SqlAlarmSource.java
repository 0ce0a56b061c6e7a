package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.application.search.TimeRange;
import io.ordertimeout.domain.alarm.Alarm;
import io.ordertimeout.domain.alarm.AlarmKey;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.AlarmSource;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads alarms from the state index. */
record SqlAlarmSource(StateIndex index) implements AlarmSource {
    private static final Instant LATEST = Instant.ofEpochMilli(Long.MAX_VALUE - 1);

    @Override
    public Map<AlarmKind, Instant> soonest(Set<AlarmKind> kinds) {
        return kinds.isEmpty() ? Map.of() : index.soonest(kinds);
    }

    @Override
    public Scan scan(AlarmKind kind, @Nullable Instant after) {
        StateTable table = StateTable.of(kind);
        long from = after == null ? Long.MIN_VALUE : after.toEpochMilli() + 1;
        return new Scan() {
            private @Nullable KeysetCursor cursor;

            @Override
            public List<Alarm> next(Instant until, int limit) {
                TimeRange range = new TimeRange(from, (until.isAfter(LATEST) ? LATEST : until).toEpochMilli() + 1);
                List<Alarm> alarms = new ArrayList<>();
                for (KeysetCursor row : index.after(table, RowState.of(kind), range, cursor, limit)) {
                    alarms.add(new Alarm(new AlarmKey(table.owner, row.id()), kind, Instant.ofEpochMilli(row.at())));
                    cursor = row;
                }
                return alarms;
            }
        };
    }
}

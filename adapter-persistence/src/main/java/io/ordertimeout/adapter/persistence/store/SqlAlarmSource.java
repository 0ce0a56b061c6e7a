package io.ordertimeout.adapter.persistence.store;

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
final class SqlAlarmSource implements AlarmSource {

    private static final Instant LATEST = Instant.ofEpochMilli(Long.MAX_VALUE);

    private final StateIndex index;

    SqlAlarmSource(StateIndex index) {
        this.index = index;
    }

    @Override
    public Map<AlarmKind, Instant> soonest(Set<AlarmKind> kinds) {
        return kinds.isEmpty() ? Map.of() : index.soonest(kinds);
    }

    @Override
    public Scan scan(AlarmKind kind, @Nullable Instant after) {
        StateTable table = StateTable.of(kind);
        return new Scan() {
            private KeysetCursor cursor =
                    after == null ? KeysetCursor.START : new KeysetCursor(after.toEpochMilli(), "");

            @Override
            public List<Alarm> next(Instant until, int limit) {
                long end = until.isAfter(LATEST) ? Long.MAX_VALUE : until.toEpochMilli();
                List<Alarm> alarms = new ArrayList<>();
                for (KeysetCursor row : index.after(table, RowState.of(kind), cursor, end, limit)) {
                    alarms.add(new Alarm(new AlarmKey(table.owner, row.id()), kind, Instant.ofEpochMilli(row.at())));
                    cursor = row;
                }
                return alarms;
            }
        };
    }
}

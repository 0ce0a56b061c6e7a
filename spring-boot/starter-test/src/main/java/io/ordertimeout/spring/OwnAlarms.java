package io.ordertimeout.spring;

import io.ordertimeout.domain.alarm.Alarm;
import io.ordertimeout.domain.alarm.AlarmKey;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.ChangeListener;
import io.ordertimeout.domain.timer.Timer;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Knows which orders and timers were placed or set under a {@link TestTime} in this JVM, and hides the alarms of all others. */
final class OwnAlarms implements ChangeListener {
    private static final int PAGE = 1_000;
    private static final Set<AlarmKey> KEYS = ConcurrentHashMap.newKeySet();

    @Override
    public void committed(List<? extends Change<?>> changes) {
        for (Change<?> change : changes) {
            if (change.before() == null || (change.after() instanceof Timer && change.alters())) {
                KEYS.add(change.after().alarmKey());
            }
        }
    }

    static AlarmSource among(AlarmSource all) {
        return new AlarmSource() {
            @Override
            public Map<AlarmKind, Instant> soonest(Set<AlarmKind> kinds) {
                return all.soonest(kinds).keySet().stream()
                        .flatMap(kind -> scan(kind, null).next(Instant.MAX, 1).stream())
                        .collect(Collectors.toMap(Alarm::kind, Alarm::at));
            }

            @Override
            public Scan scan(AlarmKind kind, @Nullable Instant after) {
                return own(all.scan(kind, after));
            }
        };
    }

    private static AlarmSource.Scan own(AlarmSource.Scan all) {
        Deque<Alarm> found = new ArrayDeque<>();
        return (until, limit) -> {
            for (boolean more = !KEYS.isEmpty(); more && found.size() < limit; ) {
                List<Alarm> page = all.next(until, PAGE);
                page.stream().filter(alarm -> KEYS.contains(alarm.key())).forEach(found::add);
                more = page.size() == PAGE;
            }
            return Stream.generate(found::remove)
                    .limit(Math.min(limit, found.size()))
                    .toList();
        };
    }
}

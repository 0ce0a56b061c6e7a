package io.ordertimeout.domain.testing;

import io.ordertimeout.domain.alarm.Alarm;
import io.ordertimeout.domain.alarm.AlarmKey;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.change.StoreUnavailableException;
import io.ordertimeout.domain.change.UnavailableReason;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;

/** Stands in for the database behind a backend. */
public final class FakeAlarmSource implements AlarmSource {
    private static final Comparator<Alarm> SOONEST_FIRST =
            Comparator.comparing(Alarm::at).thenComparing(alarm -> alarm.key().id());

    private final Map<AlarmKey, Alarm> alarms = new ConcurrentHashMap<>();

    private final AtomicInteger readsToFail = new AtomicInteger();

    public void failNextReads(int count) {
        readsToFail.set(count);
    }

    public void put(List<Alarm> committed) {
        committed.forEach(alarm -> alarms.put(alarm.key(), alarm));
    }

    public void remove(List<AlarmKey> keys) {
        keys.forEach(alarms::remove);
    }

    /** Finishes the row if it is due, as the service does for a fired alarm. Returns its alarm if it is not due yet. */
    public Optional<Alarm> onAlarm(AlarmKey key, Instant now) {
        return Optional.ofNullable(alarms.computeIfPresent(key, (same, alarm) -> alarm.isDue(now) ? null : alarm));
    }

    public boolean holds(AlarmKey key) {
        return alarms.containsKey(key);
    }

    @Override
    public Map<AlarmKind, Instant> soonest(Set<AlarmKind> kinds) {
        read();
        return alarms.values().stream()
                .filter(alarm -> kinds.contains(alarm.kind()))
                .collect(Collectors.toMap(Alarm::kind, Alarm::at, (a, b) -> a.isBefore(b) ? a : b));
    }

    @Override
    public Scan scan(AlarmKind kind, Instant after) {
        AtomicReference<Alarm> last = new AtomicReference<>();
        return (until, limit) -> {
            read();
            List<Alarm> page = alarms.values().stream()
                    .filter(alarm -> alarm.kind() == kind && alarm.isDue(until))
                    .filter(alarm -> after == null || alarm.at().isAfter(after))
                    .filter(alarm -> last.get() == null || SOONEST_FIRST.compare(alarm, last.get()) > 0)
                    .sorted(SOONEST_FIRST)
                    .limit(limit)
                    .toList();
            page.forEach(last::set);
            return page;
        };
    }

    private void read() {
        if (readsToFail.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
            throw new StoreUnavailableException(UnavailableReason.BUSY, "told to fail", null);
        }
    }
}

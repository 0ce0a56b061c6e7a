package io.ordertimeout.domain.testing;

import io.ordertimeout.domain.alarm.AlarmKey;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.DueAlarmHandler;
import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.alarm.TimeoutPort;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;

/** Stands in for the service: it finishes rows that are due, and schedules again those that fired early. */
public final class RecordingHandler implements DueAlarmHandler {
    public record Fired(AlarmKey key, FiredBy firedBy, Instant at) {}

    private final FakeAlarmSource rows;
    private final TimeoutPort port;
    private final Clock clock;
    private final Queue<Fired> fired = new ConcurrentLinkedQueue<>();

    public RecordingHandler(FakeAlarmSource rows, TimeoutPort port, Clock clock) {
        this.rows = rows;
        this.port = port;
        this.clock = clock;
    }

    @Override
    public void onDue(AlarmKind kind, List<AlarmKey> keys, FiredBy firedBy) {
        Instant now = clock.instant();
        for (AlarmKey key : keys) {
            // Recorded first, since a test that sees the row finished goes on to read the record.
            fired.add(new Fired(key, firedBy, now));
            rows.onAlarm(key, now).ifPresent(early -> port.schedule(List.of(early)));
        }
    }

    @Override
    public int backlog(AlarmKind kind) {
        return 0;
    }

    public List<Fired> fired() {
        return List.copyOf(fired);
    }

    public Set<AlarmKey> keys() {
        return fired.stream().map(Fired::key).collect(Collectors.toSet());
    }
}

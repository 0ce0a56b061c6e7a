package io.ordertimeout.adapter.delayqueue;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.domain.alarm.Alarm;
import io.ordertimeout.domain.alarm.AlarmKey;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.alarm.DueAlarmHandler;
import io.ordertimeout.domain.alarm.FiredBy;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/** The next minute's alarms of one kind, as far as there is room for them. */
final class AlarmWindow {

    private static final Duration WINDOW = Duration.ofMinutes(1);

    /** The last quarter of the capacity is kept for alarms this near, so that a large later burst cannot shut them out. */
    private static final Duration NEAR = Duration.ofSeconds(3);

    private static final Duration REFILL_INTERVAL = Duration.ofMillis(2_500);
    private static final Duration REFILL_INTERVAL_WHEN_NEARLY_FULL = Duration.ofSeconds(1);
    private static final Duration PAUSE_WHILE_BUSY = Duration.ofMillis(2);
    private static final Duration LONGEST_WAIT = Duration.ofMillis(250);
    private static final int PAGE = 1_000;
    private static final FiredBy NAME = new FiredBy(DelayQueueBackend.NAME);

    private final AlarmKind kind;
    private final int capacity;
    private final AlarmSource source;
    private final Clock clock;
    private final AlarmQueue queue;

    /** The soonest alarm that found no room, or {@link Instant#MAX}. The refill scans again from there. */
    private final AtomicReference<Instant> soonestRejected = new AtomicReference<>(Instant.MAX);

    private AlarmSource.Scan scan;

    AlarmWindow(AlarmKind kind, int capacity, AlarmSource source, Clock clock, Runnable onSooner) {
        this.kind = kind;
        this.capacity = capacity;
        this.source = source;
        this.clock = clock;
        this.queue = new AlarmQueue(clock, onSooner);
        this.scan = source.scan(kind, null);
    }

    int size() {
        return queue.size();
    }

    /** An alarm of another kind still replaces its key's alarm here, as a deadline does a reminder. */
    void schedule(List<Alarm> alarms, Instant now) {
        Instant windowEnd = now.plus(WINDOW);
        Instant horizon = horizon(now);
        for (Alarm alarm : alarms) {
            if (alarm.kind() != kind || !alarm.isDue(windowEnd)) {
                queue.remove(alarm.key());
            } else if (alarm.isDue(horizon)) {
                queue.put(alarm);
            } else {
                queue.remove(alarm.key());
                soonestRejected.accumulateAndGet(alarm.at(), (a, b) -> a.isBefore(b) ? a : b);
            }
        }
    }

    void unschedule(List<AlarmKey> keys) {
        keys.forEach(queue::remove);
    }

    /** Reads a page from the database, and returns the time until the next is needed. For one thread only. */
    Duration refill() {
        Instant horizon = horizon(clock.instant());
        if (horizon.equals(Instant.MIN)) {
            return LONGEST_WAIT;
        }
        if (!soonestRejected().isAfter(horizon)) {
            scan = source.scan(kind, soonestRejected.getAndSet(Instant.MAX).minusMillis(1));
        }
        List<Alarm> page = scan.next(horizon, PAGE);
        page.forEach(queue::putIfSooner);
        if (page.size() == PAGE) {
            return Duration.ZERO;
        }
        return isNearlyFull() || !soonestRejected().equals(Instant.MAX)
                ? REFILL_INTERVAL_WHEN_NEARLY_FULL
                : REFILL_INTERVAL;
    }

    /** Fires a page, and returns the time until the next. The database's clock may jump, so that is never long while an alarm waits. */
    Duration fireDue(DueAlarmHandler handler) {
        if (handler.backlog(kind) > DueAlarmHandler.BUSY_BACKLOG) {
            return PAUSE_WHILE_BUSY;
        }
        List<AlarmKey> due = queue.takeDue(PAGE);
        if (!due.isEmpty()) {
            handler.onDue(kind, due, NAME);
        }
        return queue.untilNext()
                .map(wait -> Collections.min(List.of(wait, LONGEST_WAIT)))
                .orElse(WINDOW);
    }

    /** Alarms due after this time are not queued now. It comes nearer as the queue fills. */
    private Instant horizon(Instant now) {
        return queue.size() >= capacity ? Instant.MIN : now.plus(isNearlyFull() ? NEAR : WINDOW);
    }

    private Instant soonestRejected() {
        return requireNonNull(soonestRejected.get());
    }

    private boolean isNearlyFull() {
        return queue.size() >= capacity / 4 * 3;
    }
}

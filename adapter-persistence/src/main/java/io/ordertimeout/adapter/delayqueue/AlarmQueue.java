package io.ordertimeout.adapter.delayqueue;

import io.ordertimeout.domain.alarm.Alarm;
import io.ordertimeout.domain.alarm.AlarmKey;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;

/**
 * A {@link DelayQueue} with one alarm for each key. {@code DelayQueue.remove} takes linear time, so a replaced or removed
 * entry stays queued until its time, and is then skipped because the map no longer holds it.
 */
final class AlarmQueue {
    private final class DelayedAlarm implements Delayed {
        final AlarmKey key;
        final long atMillis;

        DelayedAlarm(Alarm alarm) {
            this.key = alarm.key();
            this.atMillis = alarm.at().toEpochMilli();
        }

        @Override
        public long getDelay(TimeUnit unit) {
            return unit.convert(atMillis - clock.millis(), TimeUnit.MILLISECONDS);
        }

        @Override
        public int compareTo(Delayed other) {
            // Ties are ordered by id, so that a batch touches the fewest pages of the table.
            DelayedAlarm that = (DelayedAlarm) other;
            return atMillis == that.atMillis
                    ? key.id().compareTo(that.key.id())
                    : Long.compare(atMillis, that.atMillis);
        }
    }

    private final Clock clock;
    private final Runnable onSooner;
    private final DelayQueue<DelayedAlarm> queue = new DelayQueue<>();
    private final Map<AlarmKey, DelayedAlarm> current = new ConcurrentHashMap<>();

    /** {@code onSooner} runs when an alarm is put before all others. */
    AlarmQueue(Clock clock, Runnable onSooner) {
        this.onSooner = onSooner;
        this.clock = clock;
    }

    void put(Alarm alarm) {
        DelayedAlarm entry = new DelayedAlarm(alarm);
        current.put(entry.key, entry);
        queue.add(entry);
        if (entry.equals(queue.peek())) {
            onSooner.run();
        }
    }

    /** For an alarm read from the database, which may be out of date by now: it never postpones one that is queued. */
    void putIfSooner(Alarm alarm) {
        DelayedAlarm known = current.get(alarm.key());
        if (known == null || known.atMillis > alarm.at().toEpochMilli()) {
            put(alarm);
        }
    }

    void remove(AlarmKey key) {
        current.remove(key);
    }

    /** Stale entries count too, as they take memory. */
    int size() {
        return queue.size();
    }

    /** Empty while the queue is. Its owner waits that long without a thread, which {@code DelayQueue.take} would hold. */
    Optional<Duration> untilNext() {
        return Optional.ofNullable(queue.peek())
                .map(next -> Duration.ofMillis(Math.max(0, next.getDelay(TimeUnit.MILLISECONDS))));
    }

    List<AlarmKey> takeDue(int limit) {
        List<DelayedAlarm> due = new ArrayList<>();
        queue.drainTo(due, limit);
        List<AlarmKey> keys = new ArrayList<>(due.size());
        for (DelayedAlarm entry : due) {
            if (current.remove(entry.key, entry)) {
                keys.add(entry.key);
            }
        }
        return keys;
    }
}

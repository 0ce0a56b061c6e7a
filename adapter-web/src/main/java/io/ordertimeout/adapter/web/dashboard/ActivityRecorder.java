package io.ordertimeout.adapter.web.dashboard;

import io.ordertimeout.adapter.web.json.Instants;
import io.ordertimeout.application.dispatch.Firing;
import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.ChangeListener;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderStatus;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Records this instance's last minutes in a fixed amount of memory. A batch of changes takes the lock once. */
final class ActivityRecorder implements ChangeListener {
    static final int SECONDS = 180;
    static final int ENDED_ORDERS = 8;

    private final Clock clock;
    private final Deque<ActivityJson.Second> past = new ArrayDeque<>();
    private final Deque<Order> ended = new ArrayDeque<>();
    private PerSecondCounter current = new PerSecondCounter(0);

    ActivityRecorder(Clock clock) {
        this.clock = clock;
    }

    @Override
    public synchronized void committed(List<? extends Change<?>> changes) {
        advanceTo(clock.millis() / 1_000);
        for (Change<?> change : changes) {
            Firing firing = Firing.of(change);
            if (firing != null) {
                // To the time that is stored, which is all that the order's own page can show.
                current.fired(
                        firing.by(),
                        Math.max(0, change.at().toEpochMilli() - firing.dueAt().toEpochMilli()));
            }
            if (change.after() instanceof Order order) {
                if (change.before() == null) {
                    current.placed++;
                } else if (change.before() instanceof Order before && before.status() != order.status()) {
                    if (order.status() == OrderStatus.PAID) {
                        current.paid++;
                    } else {
                        current.cancelled++;
                    }
                    addBounded(ended, order, ENDED_ORDERS);
                }
            }
        }
    }

    synchronized ActivityJson recent() {
        advanceTo(clock.millis() / 1_000);
        List<ActivityJson.EndedOrder> newestFirst = new ArrayList<>();
        ended.descendingIterator().forEachRemaining(order -> newestFirst.add(ActivityJson.EndedOrder.of(order)));
        return new ActivityJson(List.copyOf(past), newestFirst);
    }

    /** A clock that is set back stays in the current second until it has caught up. */
    private void advanceTo(long second) {
        while (current.second < second) {
            addBounded(past, current.toJson(), SECONDS);
            current = new PerSecondCounter(Math.max(current.second + 1, second - SECONDS));
        }
    }

    private static <T> void addBounded(Deque<T> latest, T next, int capacity) {
        if (latest.size() == capacity) {
            latest.removeFirst();
        }
        latest.addLast(next);
    }

    /**
     * Counts what happens in one second. Lateness is kept as a count for each distinct value, which gives exact percentiles
     * and stays small, as the rows of a batch are mostly equally late.
     */
    private static final class PerSecondCounter {
        private final long second;
        private final NavigableMap<Long, Integer> byLateness = new TreeMap<>();
        private final Map<String, Integer> byFiredBy = new HashMap<>();
        private int placed;
        private int paid;
        private int cancelled;
        private int fired;

        PerSecondCounter(long second) {
            this.second = second;
        }

        void fired(FiredBy by, long latenessMs) {
            fired++;
            byFiredBy.merge(by.name(), 1, Integer::sum);
            byLateness.merge(latenessMs, 1, Integer::sum);
        }

        ActivityJson.Second toJson() {
            return new ActivityJson.Second(
                    Instants.format(Instant.ofEpochSecond(second)),
                    placed,
                    paid,
                    cancelled,
                    fired,
                    fired == 0 ? null : new ActivityJson.Lateness(percentile(50), percentile(99), byLateness.lastKey()),
                    Map.copyOf(byFiredBy));
        }

        private long percentile(int percent) {
            long seen = 0;
            for (Map.Entry<Long, Integer> next : byLateness.entrySet()) {
                seen += next.getValue();
                if (seen * 100 >= (long) fired * percent) {
                    return next.getKey();
                }
            }
            throw new IllegalStateException("Nothing has fired");
        }
    }
}

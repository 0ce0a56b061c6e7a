package io.ordertimeout.adapter.web.dashboard;

import io.ordertimeout.application.dispatch.Firing;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.ChangeListener;
import io.ordertimeout.domain.order.Order;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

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
                    current.placed();
                } else if (change.before() instanceof Order before && before.status() != order.status()) {
                    current.ended(order.status());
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
        while (current.second() < second) {
            addBounded(past, current.toJson(), SECONDS);
            current = new PerSecondCounter(Math.max(current.second() + 1, second - SECONDS));
        }
    }

    private static <T> void addBounded(Deque<T> latest, T next, int capacity) {
        if (latest.size() == capacity) {
            latest.removeFirst();
        }
        latest.addLast(next);
    }
}

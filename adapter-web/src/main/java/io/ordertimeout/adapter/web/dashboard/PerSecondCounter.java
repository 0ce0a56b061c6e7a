package io.ordertimeout.adapter.web.dashboard;

import io.ordertimeout.adapter.web.json.Instants;
import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.order.OrderStatus;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Counts what happens in one second. Lateness is kept as a count for each distinct value, which gives exact percentiles
 * and stays small, as the rows of a batch are mostly equally late.
 */
final class PerSecondCounter {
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

    long second() {
        return second;
    }

    void placed() {
        placed++;
    }

    void ended(OrderStatus status) {
        if (status == OrderStatus.PAID) {
            paid++;
        } else {
            cancelled++;
        }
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

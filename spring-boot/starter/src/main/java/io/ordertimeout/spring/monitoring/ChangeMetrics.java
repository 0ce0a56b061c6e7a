package io.ordertimeout.spring.monitoring;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Timer;
import io.ordertimeout.application.dispatch.Firing;
import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.ChangeListener;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.change.Scheduled;
import io.ordertimeout.domain.order.CancelReason;
import io.ordertimeout.domain.order.Order;
import java.time.Clock;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Counts what this instance commits, and how late. Series start at zero, so that an alert sees their first step. */
final class ChangeMetrics implements ChangeListener {
    private static final Duration[] BUCKETS = IntStream.of(
                    1, 2, 5, 10, 25, 50, 100, 250, 500, 1_000, 2_000, 5_000, 30_000, 300_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private final Meters meters;
    private final Clock clock;
    private final Counter placed;
    private final Counter paid;
    private final Map<CancelReason, Counter> cancelled = new EnumMap<>(CancelReason.class);
    private final Map<EventType, Counter> events = new EnumMap<>(EventType.class);
    private final Map<FiredBy, Timer> lateness = new ConcurrentHashMap<>();

    ChangeMetrics(Meters meters, FiredBy backend, Clock clock) {
        this.meters = meters;
        this.clock = clock;
        this.placed = meters.counter("orders.placed", "Orders placed");
        this.paid = ending("PAID", "NONE");
        for (CancelReason reason : CancelReason.values()) {
            cancelled.put(reason, ending("CANCELLED", reason.name()));
        }
        for (EventType type : EventType.values()) {
            events.put(type, meters.counter("events", "Events committed", "type", type.label()));
        }
        List.of(backend, FiredBy.SWEEP).forEach(this::latenessOf);
    }

    @Override
    public void committed(List<? extends Change<?>> changes) {
        long now = clock.millis();
        for (Change<?> change : changes) {
            Firing firing = Firing.of(change);
            if (firing != null) {
                latenessOf(firing.by()).record(now - firing.dueAt().toEpochMilli(), TimeUnit.MILLISECONDS);
            }
            if (change.detail() != null) {
                count(change.detail().type(), change.after());
            } else if (change.before() == null && change.after() instanceof Order) {
                placed.increment();
            }
        }
    }

    private void count(EventType type, Scheduled row) {
        requireNonNull(events.get(type)).increment();
        if (type == EventType.ORDER_PAID) {
            paid.increment();
        } else if (type == EventType.ORDER_CANCELLED && row instanceof Order order) {
            requireNonNull(cancelled.get(order.cancelReason())).increment();
        }
    }

    private Counter ending(String status, String reason) {
        return meters.counter("endings", "Orders ended", "status", status, "reason", reason);
    }

    private Timer latenessOf(FiredBy firedBy) {
        return lateness.computeIfAbsent(
                firedBy,
                by -> Timer.builder(Meters.PREFIX + "lateness")
                        .description("From the deadline of an order or timer to the commit that acts on it")
                        .tag("fired_by", by.name())
                        .serviceLevelObjectives(BUCKETS)
                        .tags(meters.tags())
                        .register(meters.registry()));
    }
}

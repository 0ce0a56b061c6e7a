package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.application.status.BacklogCounts;
import io.ordertimeout.domain.alarm.AlarmKind;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;

/** Counts on the state index. */
final class SqlBacklogCounts implements BacklogCounts {

    private final StateIndex index;
    private final Clock clock;
    private final CountCache<Long> cache = new CountCache<>(count -> count);

    SqlBacklogCounts(StateIndex index, Clock clock) {
        this.index = index;
        this.clock = clock;
    }

    @Override
    public long pendingOrders() {
        return all(AlarmKind.DEADLINE) + all(AlarmKind.REMINDER) + awaitingCheck();
    }

    @Override
    public long pendingTimers() {
        return all(AlarmKind.TIMER);
    }

    @Override
    public long overdue() {
        long now = clock.millis();
        return awaitingCheck()
                + AlarmKind.scheduled().stream()
                        .mapToLong(kind -> count("due " + kind, kind, now))
                        .sum();
    }

    @Override
    public Optional<Instant> oldestOverdue() {
        Map<AlarmKind, Instant> soonest = index.soonest(EnumSet.allOf(AlarmKind.class));
        // The alarm of an order that is being checked keeps moving on, while the order stays overdue.
        for (AlarmKind check : AlarmKind.paymentChecks()) {
            soonest.computeIfPresent(
                    check,
                    (kind, at) -> index.oldestAwaitingCheck(RowState.of(kind)).orElse(at));
        }
        Instant now = clock.instant();
        return soonest.values().stream().filter(at -> !at.isAfter(now)).min(Comparator.naturalOrder());
    }

    @Override
    public boolean hasUnansweredCheck() {
        return index.hasUnansweredCheck();
    }

    @Override
    public long awaitingCheck() {
        return AlarmKind.paymentChecks().stream().mapToLong(this::all).sum();
    }

    private long all(AlarmKind kind) {
        return count("all " + kind, kind, Long.MAX_VALUE);
    }

    private long count(String name, AlarmKind kind, long until) {
        StateTable table = StateTable.of(kind);
        long small = index.countUpTo(table, RowState.of(kind), until, CountCache.SMALL + 1);
        if (small <= CountCache.SMALL) {
            cache.forget(name);
            return small;
        }
        return cache.get(name, () -> index.count(table, RowState.of(kind), until));
    }
}

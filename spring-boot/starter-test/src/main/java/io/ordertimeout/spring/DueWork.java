package io.ordertimeout.spring;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.paymentcheck.PaymentChecker;
import io.ordertimeout.domain.alarm.Alarm;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.order.Pause;
import io.ordertimeout.spring.engine.Workers;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Has the service's own workers do all that is due by a stopped clock, without waiting for their next poll. */
record DueWork(SqlStores stores, Workers workers) {

    private static final Duration LONGEST_STANDSTILL = Duration.ofSeconds(30);
    private static final int PAGE = 1_000;

    /** A check that always fails is due every minute, which would make a month take 43,200 steps. */
    private static final int MOST_RECHECKS = 200;

    /** One round. Says whether another is needed: it has delivered something, or left an alarm due. */
    boolean runOnce() {
        workers.grace().run();
        fireAlarms();
        workers.checker().ifPresent(PaymentChecker::drain);
        return workers.relay().drain() || !dueKinds().isEmpty();
    }

    /** The next moment at which something falls due, or the end of an advance by this span. */
    Instant nextBefore(Instant end, Duration span) {
        Instant now = stores.clock().instant();
        Instant earliestRecheck = now.plusMillis(span.toMillis() / MOST_RECHECKS);
        return Stream.of(
                        workers.alarms().soonest(AlarmKind.scheduled()).values().stream(),
                        OwnAlarms.among(stores.alarms()).soonest(Set.of(AlarmKind.PAYMENT_RECHECK)).values().stream()
                                .map(at -> at.isAfter(earliestRecheck) ? at : earliestRecheck),
                        stores.deliveryStore().list(Set.of(DeliveryStatus.RETRYING), null, PAGE).items().stream()
                                .map(Delivery::nextAttemptAt),
                        stores.pauses().current().map(Pause::until).stream())
                .flatMap(times -> times)
                .filter(at -> at != null && at.isAfter(now) && at.isBefore(end))
                .min(Comparator.naturalOrder())
                .orElse(end);
    }

    private void fireAlarms() {
        List<Alarm> before = List.of();
        long movedAt = System.nanoTime();
        for (List<AlarmKind> kinds = dueKinds(); !kinds.isEmpty(); kinds = dueKinds()) {
            AlarmKind kind = kinds.get(0);
            List<Alarm> due =
                    workers.alarms().scan(kind, null).next(stores.clock().instant(), PAGE);
            if (!due.equals(before)) {
                before = due;
                movedAt = System.nanoTime();
            } else if (System.nanoTime() - movedAt > LONGEST_STANDSTILL.toNanos()) {
                throw new IllegalStateException(due + " stay due. Does an open transaction hold their locks?");
            }
            workers.dueAlarms().onDue(kind, due.stream().map(Alarm::key).toList(), FiredBy.SWEEP);
            do {
                LockSupport.parkNanos(Duration.ofMillis(1).toNanos());
            } while (workers.dueAlarms().backlog(kind) > 0);
        }
    }

    private List<AlarmKind> dueKinds() {
        Instant now = stores.clock().instant();
        return workers.alarms().soonest(AlarmKind.scheduled()).entrySet().stream()
                .filter(soonest -> !soonest.getValue().isAfter(now))
                .map(Map.Entry::getKey)
                .toList();
    }
}

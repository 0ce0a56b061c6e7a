package io.ordertimeout.spring;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryDispatcher;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.feed.FeedSequencer;
import io.ordertimeout.application.order.GraceGranter;
import io.ordertimeout.application.paymentcheck.PaymentChecker;
import io.ordertimeout.domain.alarm.Alarm;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.alarm.DueAlarmHandler;
import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.order.Pause;
import io.ordertimeout.spring.autoconfigure.Dispatchers;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Has the service's own workers do all that is due by a stopped clock, without waiting for their next poll. */
record DueWork(
        SqlStores stores,
        AlarmSource alarms,
        DueAlarmHandler handler,
        FeedSequencer sequencer,
        GraceGranter grace,
        Optional<PaymentChecker> checker,
        Dispatchers dispatchers) {

    private static final Duration LONGEST_STANDSTILL = Duration.ofSeconds(30);
    private static final int PAGE = 1_000;

    /** A check that always fails is due every minute, which would make a month take 43,200 steps. */
    private static final int MOST_RECHECKS = 200;

    /** Goes round until a whole round has made no new event, and left no alarm due. */
    void runAll() {
        long position;
        do {
            position = sequencer.refresh();
            grace.run();
            fireAlarms();
            checker.ifPresent(PaymentChecker::drain);
            dispatchers.all().forEach(DeliveryDispatcher::drain);
        } while (!dueKinds().isEmpty() || sequencer.refresh() != position);
    }

    /** The next moment at which something falls due, or the end of an advance by this span. */
    Instant nextBefore(Instant end, Duration span) {
        Instant now = stores.clock().instant();
        Instant earliestRecheck = now.plusMillis(span.toMillis() / MOST_RECHECKS);
        return Stream.of(
                        alarms.soonest(AlarmKind.scheduled()).values().stream(),
                        stores.alarms().soonest(Set.of(AlarmKind.PAYMENT_RECHECK)).values().stream()
                                .map(at -> at.isAfter(earliestRecheck) ? at : earliestRecheck),
                        stores.deliveryLog().list(Set.of(DeliveryStatus.RETRYING), null, PAGE).items().stream()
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
            List<Alarm> due = alarms.scan(kind, null).next(stores.clock().instant(), PAGE);
            if (!due.equals(before)) {
                before = due;
                movedAt = System.nanoTime();
            } else if (System.nanoTime() - movedAt > LONGEST_STANDSTILL.toNanos()) {
                throw new IllegalStateException(due + " stay due. Does an open transaction hold their locks?");
            }
            handler.onDue(kind, due.stream().map(Alarm::key).toList(), FiredBy.SWEEP);
            do {
                LockSupport.parkNanos(Duration.ofMillis(1).toNanos());
            } while (handler.backlog(kind) > 0);
        }
    }

    private List<AlarmKind> dueKinds() {
        Instant now = stores.clock().instant();
        return alarms.soonest(AlarmKind.scheduled()).entrySet().stream()
                .filter(soonest -> !soonest.getValue().isAfter(now))
                .map(Map.Entry::getKey)
                .toList();
    }
}

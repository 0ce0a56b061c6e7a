package io.ordertimeout.application.order;

import io.ordertimeout.application.dispatch.BadRowIsolator;
import io.ordertimeout.application.loop.Loop;
import io.ordertimeout.domain.alarm.Alarm;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.ChangeListener;
import io.ordertimeout.domain.change.LockingStore;
import io.ordertimeout.domain.order.DeadlinePolicy;
import io.ordertimeout.domain.order.Grace;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderStore;
import io.ordertimeout.domain.order.Pause;
import io.ordertimeout.domain.order.PauseStore;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * After a pause, moves every order that is owed the grace, and then clears the pause. Any instance does it, so a pause
 * that ends by itself, or whose resuming instance dies, is finished too. If none was up at its end, or the database was not, the grace begins when one first sees it.
 */
public final class GraceGranter implements Loop.Pass {

    private static final Logger LOG = LoggerFactory.getLogger(GraceGranter.class);
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(2);
    private static final Duration BETWEEN_TRIES = Duration.ofMillis(50);
    private static final int TRIES = 20;

    private final OrderStore orders;
    private final AlarmSource alarms;
    private final PauseStore pauses;
    private final DeadlinePolicy policy;
    private final BadRowIsolator badRows;
    private final ChangeListener listener;
    /** A pause that stays only because an order is locked has had its grace. */
    private @Nullable Pause begun;

    public GraceGranter(
            OrderStore orders,
            AlarmSource alarms,
            PauseStore pauses,
            DeadlinePolicy policy,
            BadRowIsolator badRows,
            ChangeListener listener) {
        this.badRows = badRows;
        this.orders = orders;
        this.alarms = alarms;
        this.pauses = pauses;
        this.policy = policy;
        this.listener = listener;
    }

    @Override
    public Duration run() {
        tryToGrant();
        return BETWEEN_LOOKS;
    }

    /** Waits a moment for locked orders. Those that stay locked are left to {@link #run}. */
    void grantNow() {
        for (int tries = 0; tries < TRIES && !tryToGrant(); tries++) {
            LockSupport.parkNanos(BETWEEN_TRIES.toNanos());
        }
    }

    /** False if an order was locked, so that it must be tried again. */
    private synchronized boolean tryToGrant() {
        Pause pause = pauses.latest().orElse(null);
        Grace grace = pause == null ? null : policy.graceAfter(pause).orElse(null);
        if (pause == null || grace == null) {
            return true;
        }
        Optional<Pause> prolonged = pause.equals(begun) ? Optional.empty() : policy.prolongedIfLate(grace);
        if (prolonged.isPresent()) {
            pauses.setUnlessShorter(prolonged.get());
            return tryToGrant();
        }
        begun = pause;
        boolean complete = true;
        if (!policy.isOver(grace)) {
            // An order's alarm is never after its deadline, except while it awaits its payment check.
            for (AlarmKind kind : AlarmKind.paymentChecks()) {
                complete &= grant(grace, kind, Instant.MAX);
            }
            for (AlarmKind kind : List.of(AlarmKind.DEADLINE, AlarmKind.REMINDER)) {
                complete &= grant(grace, kind, grace.end().minusMillis(1));
            }
        }
        if (complete) {
            pauses.clear(pause);
            LOG.info("The pause is over, and its grace lasts until {}", grace.end());
        }
        return complete;
    }

    private boolean grant(Grace grace, AlarmKind kind, Instant until) {
        AlarmSource.Scan scan = alarms.scan(kind, null);
        boolean complete = true;
        for (List<Alarm> page = scan.next(until, LockingStore.LARGEST_BATCH);
                !page.isEmpty();
                page = scan.next(until, LockingStore.LARGEST_BATCH)) {
            List<String> ids = page.stream().map(alarm -> alarm.key().id()).toList();
            List<Change<Order>> changes =
                    badRows.apply(ids, sound -> orders.changeSkippingLocked(sound, grace.grantOr(Change::none)));
            listener.committed(changes.stream().filter(Change::alters).toList());
            complete &=
                    changes.size() + ids.stream().filter(badRows::isSetAside).count() >= page.size();
        }
        return complete;
    }
}

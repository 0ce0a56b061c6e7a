package io.ordertimeout.benchmarks.probe;

import io.ordertimeout.application.dispatch.Firing;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.ChangeListener;
import io.ordertimeout.domain.order.Order;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Notes the time just after each commit. An order's {@code closedAt} is earlier, and would understate lateness. */
@RestController
public final class CommitProbe implements ChangeListener {
    private final CommitLog cancellations = new CommitLog();
    private final AtomicLong firedTimers = new AtomicLong();
    private final AtomicLong lastTimerCommit = new AtomicLong();

    @Override
    public void committed(List<? extends Change<?>> changes) {
        long now = System.currentTimeMillis();
        for (Change<?> change : changes) {
            Firing firing = Firing.of(change);
            if (firing != null && change.after() instanceof Order order) {
                cancellations.add(List.of(order.id()), firing.by().name(), now);
            } else if (firing != null) {
                lastTimerCommit.accumulateAndGet(now, Math::max);
                firedTimers.incrementAndGet();
            }
        }
    }

    /** How many timers have fired, and when the last did. */
    @GetMapping(path = "/probe/timers", produces = "text/plain")
    String timers() {
        return firedTimers + " " + lastTimerCommit;
    }

    @GetMapping(path = "/probe", produces = "text/plain")
    String drain(@RequestParam long lullMillis) {
        return cancellations.drain(lullMillis);
    }
}

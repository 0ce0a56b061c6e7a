package io.ordertimeout.spring;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Moves order-timeout's clock in a test that has {@link AutoConfigureTestTime}, so that the test never sleeps. Between
 * calls the clock stands still. The application's own clock does not move, and neither do orders and timers that were not placed or set
 * under a {@code TestTime} in this JVM.
 */
public final class TestTime {

    private final StoppedClock clock;
    private final TestTimeLifecycle lifecycle;

    TestTime(StoppedClock clock, TestTimeLifecycle lifecycle) {
        this.clock = clock;
        this.lifecycle = lifecycle;
    }

    /** The time that deadlines go by. */
    public Instant now() {
        return clock.instant();
    }

    /**
     * Runs all that falls due in this time, each at its own moment, and returns when the handlers and the payment check
     * have run too. So a timer that a handler sets on the way also fires, and a handler that throws is tried again. With
     * {@code Duration.ZERO} it only waits for the handlers of what has happened, such as a payment.
     *
     * @throws IllegalStateException inside a transaction, such as that of a {@code @Transactional} test, while a worker in another process is on the database, and in a pause that no test of this JVM began
     */
    public synchronized void advance(Duration duration) {
        if (duration.isNegative()) {
            throw new IllegalArgumentException("Time cannot go back");
        }
        if (TransactionSynchronizationManager.isActualTransactionActive()) {
            throw new IllegalStateException(
                    "TestTime cannot advance inside a transaction, since only committed orders fall due. Take @Transactional off the test.");
        }
        List<DueWork> work = lifecycle.requireWork();
        Instant end = now().plusMillis(duration.toMillis());
        runAll(work);
        while (now().isBefore(end)) {
            clock.set(work.stream()
                    .map(each -> each.nextBefore(end, duration))
                    .min(Comparator.naturalOrder())
                    .orElse(end));
            runAll(work);
        }
    }

    /** A handler on one database may set a timer on another, so each round takes them all. */
    private static void runAll(List<DueWork> work) {
        boolean again = true;
        while (again) {
            again = work.stream().map(DueWork::runOnce).toList().contains(true);
        }
    }
}

package io.ordertimeout.compare.measure;

import io.ordertimeout.compare.workload.PlannedOrder;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A way of cancelling unpaid orders, with a database of its own. */
public interface Contender {
    record OrderToPlace(
            String id, Instant expiresAt, @Nullable String metadata) {
        public static OrderToPlace of(PlannedOrder order, Instant startOfRun) {
            return new OrderToPlace(order.id(), startOfRun.plus(order.dueAt()), order.metadata());
        }
    }

    /** Is told of each cancellation once it is committed, on any thread. */
    @FunctionalInterface
    interface CancellationListener {
        void cancelled(String id, String firedBy, Instant committedAt);
    }

    /** Returns when it is ready. After {@link #stop}, it starts again on the same data. */
    void start(CancellationListener listener);

    /** The clock that its deadlines and commit times go by. */
    Clock clock();

    /** Commits up to 1,000 new orders. */
    void place(List<OrderToPlace> orders);

    /** Returns false if the order had been cancelled. Several threads call it at once. */
    boolean pay(String id);

    /** Which of up to 1,000 orders the database has neither as paid nor as cancelled. */
    List<String> stillOpen(List<String> ids);

    /** Ends its threads and connections, and forgets all that it held in memory. Does nothing if it is not running. */
    void stop();
}

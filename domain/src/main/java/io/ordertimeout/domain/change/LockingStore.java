package io.ordertimeout.domain.change;

import io.ordertimeout.domain.port.OutboundPort;
import java.time.Instant;
import java.util.Collection;
import java.util.List;

/**
 * What the stores of orders and timers have in common. Every method of every store has committed durably when it
 * returns, and throws {@link StoreUnavailableException} while the database is unavailable.
 */
@OutboundPort
public interface LockingStore<T extends Scheduled> {
    /** The most rows to give one transaction. Their locks are held until all are written. */
    int LARGEST_BATCH = 999;

    /**
     * Locks the rows, decides each with the same {@code now}, and commits them with their events in one transaction.
     * Rows that are unknown, or locked by someone else, are left out.
     */
    List<Change<T>> changeSkippingLocked(Collection<String> ids, Decision<T> decision);

    /** Puts off the alarm of a row that cannot be read or written, so that it does not hold up the others. */
    void postpone(String id, Instant until);
}

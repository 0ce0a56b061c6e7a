package io.ordertimeout.adapter.persistence.store;

import java.time.Duration;

/**
 * Where the next scan of a queue's index begins, in epoch milliseconds. An old snapshot, such as a backup's, keeps the entries of all
 * rows that have left the queue since, and a scan from the very start would pass over more of them each time. A row can still appear
 * before the bound, if its transaction took over a minute. So once a minute a scan does begin at the very start.
 */
final class ScanStart {
    private static final long MINUTE = Duration.ofMinutes(1).toMillis();

    private long bound;
    private long wholeScanAt = Long.MIN_VALUE / 2;

    synchronized long get(long now) {
        if (Math.abs(now - wholeScanAt) >= MINUTE) {
            wholeScanAt = now;
            bound = 0;
        }
        return Math.min(bound, Math.max(0, now - MINUTE));
    }

    /** Notes that a scan which began at {@code from} has found no row before {@code first}. */
    synchronized void advance(long from, long first, long now) {
        // Otherwise another thread has just asked for a scan from the very start, and this was not it.
        if (from <= bound) {
            bound = Math.min(first, now - MINUTE);
        }
    }
}

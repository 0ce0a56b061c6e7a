package io.ordertimeout.compare.shop;

import java.util.List;
import java.util.function.IntFunction;

/**
 * One pass of a scheduled job: it reads what is due from the shop's index, and cancels it. The read takes no locks,
 * since the update is conditional.
 *
 * @param findDue gives at most that many open orders that are past their deadline
 */
public record DueScan(IntFunction<List<String>> findDue, CancelWorkers workers, int batchSize) {
    /** Many batches, since each scan steps over the index entries of the orders just cancelled. */
    private static final int ORDERS_PER_SCAN = 10_000;

    /** Waits for the commits, and returns whether more may be due already. */
    public boolean run() {
        List<String> due = findDue.apply(ORDERS_PER_SCAN);
        workers.cancelInBatches(due, batchSize).join();
        return due.size() == ORDERS_PER_SCAN;
    }
}

package io.ordertimeout.benchmarks.schedulers;

import io.ordertimeout.benchmarks.shop.ShopOrders;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import io.ordertimeout.compare.shop.CancelWorkers;
import io.ordertimeout.compare.shop.DueScan;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** A hand-written job on the shop's own table. */
final class CronScheduler implements TimeoutScheduler {
    @SuppressWarnings("FutureReturnValueIgnored") // If it fails, orders stay open, which the trial reports.
    CronScheduler(ShopOrders shop) {
        DueScan scan = new DueScan(shop::findDue, new CancelWorkers(BATCH_WORKERS, shop::cancel), BATCH_SIZE);
        Runnable catchUp = () -> {
            boolean behind;
            do {
                behind = scan.run();
            } while (behind);
        };
        Executors.newSingleThreadScheduledExecutor()
                .scheduleAtFixedRate(catchUp, 0, POLLING_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** The deadline is in the shop's row already. */
    @Override
    public void schedule(List<OrderToPlace> orders) {}
}

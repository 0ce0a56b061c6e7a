package io.ordertimeout.compare.shop;

import io.ordertimeout.application.loop.Loop;
import java.time.Duration;

/** Repeats a {@link DueScan}, and pauses only once it has caught up. */
public final class ScanTrigger implements Trigger {
    private final CancelWorkers workers;
    private final Loop loop;

    /** Takes over the workers. */
    public ScanTrigger(ShopOrders orders, CancelWorkers workers, Duration interval, int batchSize) {
        this.workers = workers;
        DueScan scan = new DueScan(orders::due, workers, batchSize);
        this.loop = new Loop("shop-scan", () -> {
            long start = System.nanoTime();
            return scan.run() ? Duration.ZERO : interval.minusNanos(System.nanoTime() - start);
        });
        loop.start();
    }

    @Override
    public void close() {
        workers.close();
        loop.close();
    }
}

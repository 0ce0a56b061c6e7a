package io.ordertimeout.compare.variant;

import io.ordertimeout.compare.measure.Contender.CancellationListener;
import io.ordertimeout.compare.shop.ScanTrigger;
import io.ordertimeout.compare.shop.Shop;
import io.ordertimeout.compare.shop.Trigger;
import java.time.Duration;

/** The best that a shop can write by hand on its own table: a frequent indexed scan, and large transactions. */
public final class BatchedCron {
    public static final String LABEL = "batched-cron";
    public static final Duration INTERVAL = Duration.ofMillis(50);
    public static final int BATCH_SIZE = 500;
    public static final int THREADS = 4;

    private BatchedCron() {}

    static Trigger start(Shop shop, CancellationListener listener) {
        return new ScanTrigger(shop.orders(), shop.newWorkers(THREADS, LABEL, listener), INTERVAL, BATCH_SIZE);
    }
}

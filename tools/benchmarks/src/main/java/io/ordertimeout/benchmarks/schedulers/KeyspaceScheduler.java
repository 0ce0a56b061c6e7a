package io.ordertimeout.benchmarks.schedulers;

import io.lettuce.core.SetArgs;
import io.ordertimeout.benchmarks.shop.ShopOrders;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import io.ordertimeout.compare.shop.CancelWorkers;
import io.ordertimeout.compare.textbook.ExpiringKeys;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** The textbook listener: a key with a TTL, and a subscription. */
final class KeyspaceScheduler implements TimeoutScheduler {
    /** Some versions of Redis announce nothing for a key that is set with a deadline in the past. */
    private static final long SHORTEST_MILLIS = 100;

    private final ExpiringKeys keys;

    KeyspaceScheduler(ShopOrders shop, int redisPort) {
        CancelWorkers workers = new CancelWorkers(WORKERS, shop::cancel);
        keys = new ExpiringKeys("redis://127.0.0.1:" + redisPort, "", Duration.ofSeconds(30), workers::cancelSoon);
    }

    @Override
    public void schedule(List<OrderToPlace> orders) {
        if (!keys.set(orders, KeyspaceScheduler::expiry)) {
            throw new IllegalStateException("Redis did not answer");
        }
    }

    private static SetArgs expiry(Instant deadline) {
        return SetArgs.Builder.pxAt(Math.max(deadline.toEpochMilli(), System.currentTimeMillis() + SHORTEST_MILLIS));
    }
}

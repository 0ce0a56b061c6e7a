package io.ordertimeout.compare.textbook;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.adapter.redis.RedisSettings;
import io.ordertimeout.compare.measure.Contender.CancellationListener;
import io.ordertimeout.compare.shop.CancelWorkers;
import io.ordertimeout.compare.shop.ScanTrigger;
import io.ordertimeout.compare.shop.Shop;
import io.ordertimeout.compare.shop.Trigger;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Each backend's strategy as tutorials give it, without the safeguards that the service adds. */
public enum TextbookForm {
    REDIS,
    DELAY_QUEUE,
    POLLING;

    /** The shortest that a cron expression can say. Published examples mostly scan less often. */
    public static final Duration SCAN_INTERVAL = Duration.ofSeconds(1);

    public String label() {
        return "textbook-" + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Only {@link #REDIS} needs a Redis, and expects its notifications to be switched on. */
    public Trigger start(@Nullable RedisSettings redis, Shop shop, CancellationListener listener) {
        CancelWorkers workers = shop.newWorkers(Shop.POOL_SIZE, label(), listener);
        return switch (this) {
            case REDIS -> new RedisExpiryTrigger(requireNonNull(redis), workers, shop.clock());
            case DELAY_QUEUE -> new DelayQueueTrigger(workers, shop.clock());
            case POLLING -> new ScanTrigger(shop.orders(), workers, SCAN_INTERVAL, 1);
        };
    }
}

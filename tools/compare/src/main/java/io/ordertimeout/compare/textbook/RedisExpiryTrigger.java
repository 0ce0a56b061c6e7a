package io.ordertimeout.compare.textbook;

import io.lettuce.core.SetArgs;
import io.ordertimeout.adapter.redis.RedisSettings;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import io.ordertimeout.compare.shop.CancelWorkers;
import io.ordertimeout.compare.shop.Trigger;
import java.time.Clock;
import java.time.Duration;
import java.util.List;

/** The textbook listener. Its TTLs are relative, since the clock of the user's Redis may differ from this one. */
final class RedisExpiryTrigger implements Trigger {
    private final ExpiringKeys keys;
    private final CancelWorkers workers;
    private final Clock clock;

    RedisExpiryTrigger(RedisSettings redis, CancelWorkers workers, Clock clock) {
        this.keys = new ExpiringKeys(
                redis.url(), redis.keyPrefix() + "order:", Duration.ofSeconds(10), workers::cancelSoon);
        this.workers = workers;
        this.clock = clock;
    }

    @Override
    public void placed(List<OrderToPlace> orders) {
        keys.set(orders, deadline -> SetArgs.Builder.px(Math.max(1, deadline.toEpochMilli() - clock.millis())));
    }

    @Override
    public void paid(String id) {
        keys.delete(id);
    }

    @Override
    public void close() {
        keys.close();
        workers.close();
    }
}

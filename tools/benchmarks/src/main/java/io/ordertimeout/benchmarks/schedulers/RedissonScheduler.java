package io.ordertimeout.benchmarks.schedulers;

import io.ordertimeout.benchmarks.shop.ShopOrders;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.redisson.Redisson;
import org.redisson.api.RBlockingQueue;
import org.redisson.api.RDelayedQueue;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;
import org.redisson.config.Config;

/**
 * A delayed queue for each worker. Redisson removes each due entry from a list by searching it, so with one long
 * queue Redis would spend the burst in that search, and the workers would wait behind it.
 */
@SuppressWarnings("deprecation") // What replaces RDelayedQueue is in the paid edition.
final class RedissonScheduler implements TimeoutScheduler {
    private final List<RDelayedQueue<String>> queues = new ArrayList<>();

    RedissonScheduler(ShopOrders shop, int redisPort) {
        Config config = new Config();
        config.useSingleServer().setAddress("redis://127.0.0.1:" + redisPort).setTimeout(30_000);
        RedissonClient client = Redisson.create(config);
        for (int i = 0; i < WORKERS; i++) {
            RBlockingQueue<String> ready = client.getBlockingQueue("due" + i, StringCodec.INSTANCE);
            queues.add(client.getDelayedQueue(ready));
            new Thread(() -> take(ready, shop)).start();
        }
    }

    @Override
    public void schedule(List<OrderToPlace> orders) {
        CompletableFuture.allOf(orders.stream()
                        .map(order -> queues.get(Math.floorMod(order.id().hashCode(), queues.size()))
                                .offerAsync(order.id(), TimeoutScheduler.millisUntilDue(order), TimeUnit.MILLISECONDS)
                                .toCompletableFuture())
                        .toArray(CompletableFuture<?>[]::new))
                .join();
    }

    private static void take(RBlockingQueue<String> ready, ShopOrders shop) {
        while (true) {
            shop.cancel(ready.takeAsync().toCompletableFuture().join());
        }
    }
}

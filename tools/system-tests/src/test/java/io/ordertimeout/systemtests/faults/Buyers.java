package io.ordertimeout.systemtests.faults;

import io.ordertimeout.systemtests.testing.shop.ShopProcess;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** One buyer at each shop instance, until closed. They pay some of the orders, now and then too late. */
final class Buyers implements AutoCloseable {
    private static final Duration BETWEEN_ORDERS = Duration.ofMillis(5);
    private static final int RECENT_ORDERS = 20;

    private final Set<String> placed = ConcurrentHashMap.newKeySet();
    private final Set<String> paid = ConcurrentHashMap.newKeySet();
    private final List<CompletableFuture<Void>> buying;
    private volatile boolean closed;

    Buyers(List<ShopProcess> shops, long seed) {
        buying = IntStream.range(0, shops.size())
                .mapToObj(n -> CompletableFuture.runAsync(
                        () -> buy(shops.get(n), n + "-", new Random(seed + n)), work -> new Thread(work).start()))
                .toList();
    }

    /** The orders whose checkout a shop confirmed. */
    Set<String> placed() {
        return placed;
    }

    /** The orders whose payment a shop confirmed. */
    Set<String> paid() {
        return paid;
    }

    @Override
    public void close() {
        closed = true;
        buying.forEach(CompletableFuture::join);
    }

    private void buy(ShopProcess shop, String prefix, Random random) {
        List<String> own = new ArrayList<>();
        for (int n = 0; !closed; n++) {
            LockSupport.parkNanos(BETWEEN_ORDERS.toNanos());
            if (shop.isReady() && shop.checkout(prefix + n, Duration.ofMillis(random.nextLong(100, 1_500)))) {
                own.add(prefix + n);
                placed.add(prefix + n);
                String recent = own.get(random.nextInt(Math.max(0, own.size() - RECENT_ORDERS), own.size()));
                if (random.nextBoolean() && shop.pay(recent)) {
                    paid.add(recent);
                }
            }
        }
    }
}

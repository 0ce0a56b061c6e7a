package io.ordertimeout.systemtests.faults;

import static org.awaitility.Awaitility.await;

import io.ordertimeout.spring.PayResult;
import io.ordertimeout.systemtests.testing.shop.ShopProcess;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** One payer at each shop instance, until closed. Like a gateway, they repeat a payment at any instance until one answers. */
final class Payers implements AutoCloseable {
    private static final Duration BETWEEN_ORDERS = Duration.ofMillis(10);

    private final List<ShopProcess> shops;
    private final Consumer<String> whenConfirmed;
    private final Set<String> paid = ConcurrentHashMap.newKeySet();
    private final Set<String> repeated = ConcurrentHashMap.newKeySet();
    private final List<CompletableFuture<Void>> paying;
    private volatile boolean closed;

    Payers(List<ShopProcess> shops, Consumer<String> whenConfirmed) {
        this.shops = shops;
        this.whenConfirmed = whenConfirmed;
        paying = IntStream.range(0, shops.size())
                .mapToObj(n ->
                        CompletableFuture.runAsync(() -> buy(shops.get(n), n + "-"), work -> new Thread(work).start()))
                .toList();
    }

    /** The orders whose payment a shop confirmed. */
    Set<String> paid() {
        return paid;
    }

    /** The orders whose first payment got no answer. */
    Set<String> repeated() {
        return repeated;
    }

    @Override
    public void close() {
        closed = true;
        paying.forEach(CompletableFuture::join);
    }

    /** Of four orders, one is never paid, and one is due at once, so that its payment races the timeout. */
    private void buy(ShopProcess shop, String prefix) {
        for (int n = 0; !closed; n++) {
            LockSupport.parkNanos(BETWEEN_ORDERS.toNanos());
            Duration timeout = Duration.ofMillis(n % 4 == 1 ? 1 : 3_000);
            if (shop.isReady() && shop.checkout(prefix + n, timeout) && n % 4 != 0) {
                pay(shop, prefix + n);
            }
        }
    }

    private void pay(ShopProcess shop, String id) {
        if (shop.tryToPay(id).orElseGet(() -> repeat(id)) == PayResult.PAID) {
            paid.add(id);
            whenConfirmed.accept(id);
        }
    }

    private PayResult repeat(String id) {
        repeated.add(id);
        return await().atMost(Duration.ofMinutes(1))
                .until(
                        () -> shops.get(ThreadLocalRandom.current().nextInt(shops.size()))
                                .tryToPay(id),
                        Optional::isPresent)
                .orElseThrow();
    }
}

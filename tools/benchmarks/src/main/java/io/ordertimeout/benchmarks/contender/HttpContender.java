package io.ordertimeout.benchmarks.contender;

import io.ordertimeout.benchmarks.environment.TrialStorage;
import io.ordertimeout.benchmarks.http.LoopbackClient;
import io.ordertimeout.benchmarks.product.OrderTables;
import io.ordertimeout.benchmarks.product.ProbeReader;
import io.ordertimeout.benchmarks.product.Product;
import io.ordertimeout.benchmarks.product.RequestBodies;
import io.ordertimeout.compare.measure.Contender;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Places orders in a running jar or shop over HTTP, and fetches the times of its commits. */
public final class HttpContender implements Contender {
    /** Commit times are fetched only when none has come for this long, so as not to slow what is being timed. */
    private static final Duration LULL = Duration.ofMillis(200);

    private final LoopbackClient http;
    private final OrderTables tables;
    private final boolean mayRepeat;
    private final ScheduledExecutorService fetcher = Executors.newSingleThreadScheduledExecutor();
    private volatile CancellationListener commits = (id, firedBy, at) -> {};

    HttpContender(LoopbackClient http, OrderTables tables, boolean mayRepeat) {
        this.http = http;
        this.tables = tables;
        this.mayRepeat = mayRepeat;
    }

    /** The jar, as far as its own table. */
    public static HttpContender of(Product product, TrialStorage storage) {
        return new HttpContender(product.http(), OrderTables.ofProduct(storage), false);
    }

    /** Whether it promises only to deliver each order at least once. */
    boolean mayRepeat() {
        return mayRepeat;
    }

    OrderTables tables() {
        return tables;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // If fetching fails, it fails again in stillOpen.
    public void start(CancellationListener listener) {
        commits = listener;
        fetcher.scheduleWithFixedDelay(() -> fetch(LULL), 0, LULL.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public Clock clock() {
        return Clock.systemUTC();
    }

    @Override
    public void place(List<OrderToPlace> orders) {
        http.post("/v1/orders/batch", RequestBodies.batch(orders));
    }

    @Override
    public boolean pay(String id) {
        throw new UnsupportedOperationException("No order in a benchmark is paid");
    }

    @Override
    public List<String> stillOpen(List<String> ids) {
        fetch(Duration.ZERO);
        return tables.stillOpen(ids);
    }

    @Override
    public void stop() {
        fetcher.shutdown();
    }

    private synchronized void fetch(Duration afterLull) {
        new ProbeReader(http).drain(afterLull, commits);
    }
}

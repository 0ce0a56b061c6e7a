package io.ordertimeout.benchmarks.schedulers;

import io.ordertimeout.benchmarks.shop.ShopOrders;
import io.ordertimeout.compare.shop.CancelWorkers;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Follows the jar's feed. It reads the next page while the last one is being committed. */
final class FeedScheduler extends JarScheduler {
    record Page(List<Event> items, String next) {}

    FeedScheduler(ShopOrders shop, int port) {
        super(port);
        new Thread(() -> follow(new CancelWorkers(BATCH_WORKERS, shop::cancel)), "feed").start();
    }

    private void follow(CancelWorkers workers) {
        CompletableFuture<Void> committing = CompletableFuture.completedFuture(null);
        String after = "";
        while (true) {
            Page page = JSON.readValue(
                    jar.get("/v1/events?types=order.cancelled&limit=1000&wait=5s&after=" + after), Page.class);
            committing.join();
            committing = workers.cancelInBatches(
                    page.items().stream().map(event -> event.data().id()).toList(), BATCH_SIZE);
            after = page.next();
        }
    }
}

package io.ordertimeout.benchmarks.parts;

import io.ordertimeout.benchmarks.contender.ContenderRun;
import io.ordertimeout.benchmarks.environment.Checks;
import io.ordertimeout.benchmarks.environment.Progress;
import io.ordertimeout.benchmarks.environment.Servers;
import io.ordertimeout.benchmarks.environment.TrialStorage;
import io.ordertimeout.benchmarks.environment.Waits;
import io.ordertimeout.benchmarks.http.CountingReceiver;
import io.ordertimeout.benchmarks.product.ProbeReader;
import io.ordertimeout.benchmarks.product.Product;
import io.ordertimeout.benchmarks.product.ProductDatabase;
import io.ordertimeout.benchmarks.report.Figure;
import io.ordertimeout.benchmarks.report.MarkdownTable;
import io.ordertimeout.benchmarks.report.Samples;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;

/** How long a single placing takes on H2 while many webhooks each work off a backlog. */
record BusyWebhooksBenchmark(Servers servers, BenchOptions options) {
    private static final Duration WARM_UP = Duration.ofSeconds(2);

    void run() {
        Progress.say("  " + options.webhooks + " webhooks on h2");
        try (CountingReceiver receiver = new CountingReceiver();
                TrialStorage storage = servers.newStorage();
                Product product = launch(storage, receiver).start()) {
            SinglePlacings checkout = new SinglePlacings(product.http(), Duration.ofHours(1));
            checkout.until(Instant.now().plus(WARM_UP), () -> false);
            Samples idle = SinglePlacings.times(checkout.until(Instant.now().plus(WARM_UP), () -> false));

            timeOutOrders(product);
            long before = receiver.posts();
            Instant began = Instant.now();
            long all = (long) options.events * options.webhooks;
            Samples busy = SinglePlacings.times(
                    checkout.until(began.plusSeconds(options.seconds), () -> receiver.posts() >= all));
            double posts = (receiver.posts() - before)
                    * 1e9
                    / Duration.between(began, Instant.now()).toNanos();

            if (posts == 0) {
                throw new IllegalStateException("No webhook posted while the placings were timed");
            }
            MarkdownTable table = new MarkdownTable(
                    "Single placings on H2 beside " + options.webhooks + " webhooks",
                    "Webhooks",
                    "Placings",
                    "p50",
                    "Max",
                    "Posts");
            addRow(table, "idle", idle, 0);
            addRow(table, "busy", busy, posts);
            table.print();
        }
    }

    private Product.Launch launch(TrialStorage storage, CountingReceiver receiver) {
        Product.Launch launch =
                ProductDatabase.h2(storage, Product.DEFAULT_BACKEND).launch();
        for (int n = 1; n <= options.webhooks; n++) {
            launch = launch.posting("shop" + n, receiver);
        }
        return launch;
    }

    /** Returns when all are cancelled, so that only delivery is left to compete with the placings. */
    private void timeOutOrders(Product product) {
        Orders.inBatches(options.workloads().burst(options.events).stream()).forEach(product::place);
        ProbeReader probe = new ProbeReader(product.http());
        AtomicInteger cancelled = new AtomicInteger();
        Waits.until(ContenderRun.PATIENCE, () -> {
            probe.drain(Duration.ZERO, (id, firedBy, at) -> cancelled.incrementAndGet());
            return cancelled.get() >= options.events;
        });
        Checks.same("Cancelled orders", options.events, cancelled.get());
    }

    private static void addRow(MarkdownTable table, String name, Samples placings, double postsPerSecond) {
        table.row(
                name,
                Figure.number(placings.times().size()),
                placings.median().toString(),
                placings.max().toString(),
                Figure.perSecond(postsPerSecond).toString());
    }
}

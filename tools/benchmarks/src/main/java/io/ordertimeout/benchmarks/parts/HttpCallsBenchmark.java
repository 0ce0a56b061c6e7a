package io.ordertimeout.benchmarks.parts;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.benchmarks.environment.Servers;
import io.ordertimeout.benchmarks.environment.TrialStorage;
import io.ordertimeout.benchmarks.http.CountingReceiver;
import io.ordertimeout.benchmarks.product.Product;
import io.ordertimeout.benchmarks.product.RequestBodies;
import io.ordertimeout.benchmarks.report.Baseline;
import io.ordertimeout.benchmarks.report.Figure;
import io.ordertimeout.benchmarks.report.TargetTable;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The time of the jar's calls that carry metadata or a note, one at a time, beside a plain payment. */
final class HttpCallsBenchmark {
    private static final int CALLS_PER_TURN = 25;
    private static final int TURNS = 4;
    private static final String PLAIN = "plain /pay";

    private final Servers servers;
    private final int runs;
    private final FreshOrders fresh;
    private int refunded;

    HttpCallsBenchmark(Servers servers, BenchOptions options) {
        this.servers = servers;
        this.runs = options.runs;
        this.fresh = new FreshOrders(options.seed);
    }

    void run() {
        try (TrialStorage storage = servers.newStorage();
                CountingReceiver refunds = new CountingReceiver();
                Product jar = Product.on(storage, Product.DEFAULT_BACKEND)
                        .posting(refunds)
                        .set("webhooks.shop.types", "order.refund_required")
                        .start()) {
            Map<String, Figure> times = new CallTurns()
                    .add(PLAIN, () -> time(jar, place(jar), "/pay", RequestBodies::payment))
                    .add("/pay with metadata", () -> time(jar, place(jar), "/pay", RequestBodies::paymentWithMetadata))
                    .add("/cancel with a note", () -> time(jar, place(jar), "/cancel", id -> RequestBodies.note()))
                    .add("/refund", () -> refund(jar, refunds))
                    .medians(runs, TURNS);
            CallChecks.eachWasStored(storage, (runs + 1) * TURNS * CALLS_PER_TURN);
            Baseline plain = new Baseline(PLAIN, requireNonNull(times.remove(PLAIN)));
            TargetTable table = new TargetTable("The jar's calls, one at a time");
            times.forEach((call, time) -> table.ratio(call, time, plain));
            table.print();
        }
    }

    /** Waits for the webhook, which would slow the next turn. */
    private List<Duration> refund(Product jar, CountingReceiver refunds) {
        List<OrderToPlace> orders = place(jar);
        time(jar, orders, "/pay", RequestBodies::payment);
        List<Duration> times = time(jar, orders, "/refund", id -> RequestBodies.note());
        refunded += orders.size();
        refunds.await(refunded);
        return times;
    }

    private List<OrderToPlace> place(Product jar) {
        List<OrderToPlace> orders = fresh.next(CALLS_PER_TURN);
        jar.place(orders);
        return orders;
    }

    private static List<Duration> time(
            Product jar, List<OrderToPlace> orders, String action, UnaryOperator<String> bodyOfId) {
        List<Duration> times = new ArrayList<>();
        for (OrderToPlace order : orders) {
            String body = bodyOfId.apply(order.id());
            long began = System.nanoTime();
            jar.http().post("/v1/orders/" + order.id() + action, body);
            times.add(Duration.ofNanos(System.nanoTime() - began));
        }
        return times;
    }
}

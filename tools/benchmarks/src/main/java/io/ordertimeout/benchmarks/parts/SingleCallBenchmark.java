package io.ordertimeout.benchmarks.parts;

import io.ordertimeout.benchmarks.bare.BareEndpoint;
import io.ordertimeout.benchmarks.environment.Checks;
import io.ordertimeout.benchmarks.environment.JavaProcess;
import io.ordertimeout.benchmarks.environment.Servers;
import io.ordertimeout.benchmarks.environment.Throughput;
import io.ordertimeout.benchmarks.environment.TrialStorage;
import io.ordertimeout.benchmarks.http.LoopbackClient;
import io.ordertimeout.benchmarks.product.OrderTables;
import io.ordertimeout.benchmarks.product.Product;
import io.ordertimeout.benchmarks.product.RequestBodies;
import io.ordertimeout.benchmarks.report.Baseline;
import io.ordertimeout.benchmarks.report.Figure;
import io.ordertimeout.benchmarks.report.Target;
import io.ordertimeout.benchmarks.report.TargetTable;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import java.util.List;

/** One place or pay for each request, against a bare endpoint that commits one row. */
record SingleCallBenchmark(Servers servers, BenchOptions options) {
    private static final int CONNECTIONS = 32;

    private record Rates(Figure place, Figure pay) {}

    void run() {
        Rates product = product();
        Rates bare = bare();
        TargetTable targets =
                new TargetTable("Single calls over " + CONNECTIONS + " connections, on " + options.backend());
        targets.ratio("place", product.place(), new Baseline("bare endpoint", bare.place()), Target.atLeast(0.7));
        targets.ratio("pay", product.pay(), new Baseline("bare endpoint", bare.pay()), Target.atLeast(0.7));
        targets.print();
    }

    private Rates product() {
        try (TrialStorage storage = servers.newStorage();
                Product product = Product.on(storage, options.backend()).start()) {
            Rates rates = time(product.http());
            Checks.same("Paid orders", total(), OrderTables.ofProduct(storage).paid());
            Checks.same("Events", total(), OrderTables.ofProduct(storage).events());
            return rates;
        }
    }

    private Rates bare() {
        try (TrialStorage storage = servers.newStorage();
                JavaProcess endpoint = BareEndpoint.start(storage);
                LoopbackClient http = new LoopbackClient(endpoint.port())) {
            Rates rates = time(http);
            Checks.same("Paid rows", total(), BareEndpoint.paid(storage));
            return rates;
        }
    }

    private Rates time(LoopbackClient http) {
        List<OrderToPlace> orders =
                Orders.of(options.workloads().backlog(total())).toList();
        List<Rates> runs = WarmRuns.of(orders, options.calls, run -> placeThenPay(http, run));
        return new Rates(Figure.median(runs, Rates::place), Figure.median(runs, Rates::pay));
    }

    private int total() {
        return (options.runs + 1) * options.calls;
    }

    private static Rates placeThenPay(LoopbackClient http, List<OrderToPlace> orders) {
        double place = Throughput.perSecond(
                CONNECTIONS, orders.stream(), order -> http.post("/v1/orders", RequestBodies.order(order)));
        double pay = Throughput.perSecond(
                CONNECTIONS,
                orders.stream().map(OrderToPlace::id),
                id -> http.post("/v1/orders/" + id + "/pay", RequestBodies.payment(id)));
        return new Rates(Figure.perSecond(place), Figure.perSecond(pay));
    }
}

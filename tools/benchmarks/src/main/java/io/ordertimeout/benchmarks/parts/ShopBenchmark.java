package io.ordertimeout.benchmarks.parts;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.benchmarks.contender.ContenderResult;
import io.ordertimeout.benchmarks.report.Figure;
import io.ordertimeout.benchmarks.report.Target;
import io.ordertimeout.benchmarks.shop.ShopVariant;
import io.ordertimeout.benchmarks.shop.app.ShopEndpoints;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The parts that are timed to the shop's commit, each against its target. */
record ShopBenchmark(ShopResults shops, BenchOptions options) {
    void burst() {
        // MySQL and a distant database slow the starter's own statements, which a broker does not have.
        boolean slowDatabase = options.database == DatabaseProduct.MYSQL || !options.databaseDelay.isZero();
        String title = "A burst, committed by the shop in batches";
        Comparison rates = print(title, shops.bursts(ShopVariant.BATCHED), ContenderResult::rate);
        rates.judge(ShopVariant.STARTER, ShopVariant.ROCKETMQ, Target.atLeast(slowDatabase ? 1.2 : 1.5));
        rates.judge(ShopVariant.FEED, ShopVariant.ROCKETMQ, Target.atLeast(1));
        rates.print();
    }

    void perOrder() {
        String title = "A burst, committed by the shop one order at a time";
        Comparison rates = print(title, shops.bursts(ShopVariant.PER_ORDER), ContenderResult::rate);
        rates.judge(ShopVariant.STARTER_SINGLE_20, ShopVariant.ROCKETMQ_SINGLE, Target.atLeast(1));
        rates.judge(ShopVariant.WEBHOOK, ShopVariant.ROCKETMQ_SINGLE, Target.atLeast(0.7));
        rates.show(ShopVariant.STARTER_SINGLE, ShopVariant.ROCKETMQ_SINGLE);
        rates.print();
    }

    void steady() {
        String title = TimedLoads.steadyTitle(options) + ", p99 to the shop's commit";
        Comparison lateness = print(title, shops.steady(), ContenderResult::p99);
        lateness.judge(ShopVariant.STARTER, ShopVariant.DB_SCHEDULER, Target.atMost(0.25));
        lateness.show(ShopVariant.STARTER, ShopVariant.RABBITMQ);
        lateness.print();
    }

    void checkout() {
        Comparison rates = new Comparison(
                "Checkouts that set the deadline in their transaction, on " + ShopEndpoints.CHECKOUT_THREADS
                        + " threads",
                shops.checkouts());
        rates.judge(ShopVariant.STARTER, ShopVariant.DB_SCHEDULER, Target.atLeast(1));
        rates.print();
    }

    /** Prints all the figures, and returns the one that has targets. */
    private static Comparison print(
            String title, Map<ShopVariant, ContenderResult> results, Function<ContenderResult, Figure> figure) {
        ContenderResult.print(title, List.copyOf(results.values()));
        Map<ShopVariant, Figure> figures = new EnumMap<>(ShopVariant.class);
        results.forEach((variant, result) -> figures.put(variant, figure.apply(result)));
        return new Comparison(title + ": targets", figures);
    }
}

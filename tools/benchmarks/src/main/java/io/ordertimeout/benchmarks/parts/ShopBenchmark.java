package io.ordertimeout.benchmarks.parts;

import io.ordertimeout.benchmarks.contender.ContenderResult;
import io.ordertimeout.benchmarks.report.Baseline;
import io.ordertimeout.benchmarks.report.Figure;
import io.ordertimeout.benchmarks.report.Target;
import io.ordertimeout.benchmarks.report.TargetTable;
import io.ordertimeout.benchmarks.shop.ShopVariant;
import io.ordertimeout.benchmarks.shop.app.ShopEndpoints;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The parts that are timed to the shop's commit, each against its target. */
record ShopBenchmark(ShopResults shops, BenchOptions options) {
    void burst() {
        Map<ShopVariant, ContenderResult> results = shops.bursts(ShopVariant.BATCHED);
        print(
                "A burst, committed by the shop in batches",
                results,
                ContenderResult::rate,
                ShopVariant.ROCKETMQ,
                Map.of(ShopVariant.STARTER, Target.atLeast(1.5), ShopVariant.FEED, Target.atLeast(1.2)));
    }

    void perOrder() {
        Map<ShopVariant, ContenderResult> results = shops.bursts(ShopVariant.PER_ORDER);
        ShopVariant bestPeer = results.entrySet().stream()
                .filter(result -> result.getKey().isPeer())
                .max(Comparator.comparingDouble(
                        result -> result.getValue().rate().value()))
                .map(Map.Entry::getKey)
                .orElse(null);
        print(
                "A burst, committed by the shop one order at a time",
                results,
                ContenderResult::rate,
                bestPeer,
                Map.of(ShopVariant.STARTER_SINGLE, Target.atLeast(1), ShopVariant.WEBHOOK, Target.atLeast(0.7)));
    }

    void steady() {
        print(
                options.rate + " due a second over " + Figure.number(options.waiting)
                        + " waiting, p99 to the shop's commit",
                shops.steady(),
                ContenderResult::p99,
                ShopVariant.DB_SCHEDULER,
                Map.of(ShopVariant.STARTER, Target.atMost(1.0 / 3)));
    }

    void checkout() {
        printTargets(
                "Checkouts that set the deadline in their transaction, on " + ShopEndpoints.CHECKOUT_THREADS
                        + " threads",
                shops.checkouts(),
                rate -> rate,
                ShopVariant.DB_SCHEDULER,
                Map.of(ShopVariant.STARTER, Target.atLeast(0.9)));
    }

    private static void print(
            String title,
            Map<ShopVariant, ContenderResult> results,
            Function<ContenderResult, Figure> figure,
            @Nullable ShopVariant rival,
            Map<ShopVariant, Target> targets) {
        ContenderResult.print(title, List.copyOf(results.values()));
        printTargets(title + ": targets", results, figure, rival, targets);
    }

    private static <T> void printTargets(
            String title,
            Map<ShopVariant, T> results,
            Function<T, Figure> figure,
            @Nullable ShopVariant rival,
            Map<ShopVariant, Target> targets) {
        T rivals = results.get(rival);
        Baseline baseline = rival == null || rivals == null ? null : new Baseline(rival.label(), figure.apply(rivals));
        TargetTable table = new TargetTable(title);
        results.forEach((variant, result) -> {
            Target target = targets.get(variant);
            if (target != null) {
                table.ratio(variant.label(), figure.apply(result), baseline, target);
            }
        });
        table.print();
    }
}

package io.ordertimeout.benchmarks.parts;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.benchmarks.contender.ContenderResult;
import io.ordertimeout.benchmarks.contender.ContenderRun;
import io.ordertimeout.benchmarks.contender.RunningShop;
import io.ordertimeout.benchmarks.environment.Failures;
import io.ordertimeout.benchmarks.environment.Progress;
import io.ordertimeout.benchmarks.environment.Servers;
import io.ordertimeout.benchmarks.environment.TrialStorage;
import io.ordertimeout.benchmarks.report.Figure;
import io.ordertimeout.benchmarks.shop.ShopOrders;
import io.ordertimeout.benchmarks.shop.ShopVariant;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Starts each variant of the shop once, on first use, and runs in it all the workloads that the chosen parts need. */
final class ShopResults {
    private static final List<ShopVariant> STEADY = List.of(
            ShopVariant.STARTER,
            ShopVariant.DB_SCHEDULER,
            ShopVariant.CRON,
            ShopVariant.ROCKETMQ,
            ShopVariant.RABBITMQ);
    private static final List<ShopVariant> CHECKOUT = List.of(ShopVariant.STARTER, ShopVariant.DB_SCHEDULER);

    private final Servers servers;
    private final BenchOptions options;
    private final List<String> parts;
    private final Failures failures;
    private final Map<ShopVariant, ContenderResult> bursts = new EnumMap<>(ShopVariant.class);
    private final Map<ShopVariant, ContenderResult> steady = new EnumMap<>(ShopVariant.class);
    private final Map<ShopVariant, Figure> checkouts = new EnumMap<>(ShopVariant.class);
    private final Set<ShopVariant> started = EnumSet.noneOf(ShopVariant.class);

    ShopResults(Servers servers, BenchOptions options, List<String> parts, Failures failures) {
        this.servers = servers;
        this.options = options;
        this.parts = parts;
        this.failures = failures;
    }

    Map<ShopVariant, ContenderResult> bursts(List<ShopVariant> variants) {
        return results(options.variants(variants), bursts);
    }

    Map<ShopVariant, ContenderResult> steady() {
        return results(steadyVariants(), steady);
    }

    Map<ShopVariant, Figure> checkouts() {
        return results(options.variants(CHECKOUT), checkouts);
    }

    /** Variants outside {@link #STEADY} run only when {@code --only} names them. */
    private List<ShopVariant> steadyVariants() {
        return options.only.isEmpty() ? STEADY : options.variants(List.of(ShopVariant.values()));
    }

    private <T> Map<ShopVariant, T> results(List<ShopVariant> variants, Map<ShopVariant, T> all) {
        variants.stream()
                .filter(started::add)
                .forEach(variant -> failures.attempt(variant.label(), () -> measure(variant)));
        Map<ShopVariant, T> chosen = new EnumMap<>(ShopVariant.class);
        variants.stream()
                .filter(all::containsKey)
                .forEach(variant -> chosen.put(variant, requireNonNull(all.get(variant))));
        return chosen;
    }

    private void measure(ShopVariant variant) {
        Progress.say("  " + variant.label());
        try (TrialStorage storage = servers.newStorage()) {
            ShopOrders.createTables(storage);
            try (RunningShop shop = new RunningShop(variant, storage);
                    ContenderRun run = new ContenderRun(shop.contender(), options.workloads())) {
                run.warmUp(variant.scale(options.warmUp));
                measure(variant, shop, run);
            }
        }
    }

    private void measure(ShopVariant variant, RunningShop shop, ContenderRun run) {
        TimedLoads loads = new TimedLoads(options, variant.label(), run);
        boolean batched = ShopVariant.BATCHED.contains(variant);
        if (parts.contains(batched ? "burst" : "per-order")) {
            bursts.put(variant, loads.burst(variant.scale(batched ? options.burst : options.perOrderBurst)));
        }
        if (parts.contains("steady") && steadyVariants().contains(variant)) {
            run.load(options.waiting);
            steady.put(variant, loads.steady());
        }
        if (parts.contains("checkout") && CHECKOUT.contains(variant)) {
            checkouts.put(variant, checkOut(shop));
            Progress.say("    " + variant.label() + ": checkouts, " + checkouts.get(variant));
        }
    }

    private Figure checkOut(RunningShop shop) {
        List<OrderToPlace> orders = Orders.of(options.workloads().backlog((options.runs + 1) * options.checkouts))
                .toList();
        return Figure.median(WarmRuns.of(orders, options.checkouts, shop::checkOut), rate -> rate);
    }
}

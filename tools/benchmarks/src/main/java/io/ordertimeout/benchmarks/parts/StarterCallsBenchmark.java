package io.ordertimeout.benchmarks.parts;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.benchmarks.contender.ContenderRun;
import io.ordertimeout.benchmarks.contender.RunningShop;
import io.ordertimeout.benchmarks.environment.Checks;
import io.ordertimeout.benchmarks.environment.Servers;
import io.ordertimeout.benchmarks.environment.TrialStorage;
import io.ordertimeout.benchmarks.product.OrderTables;
import io.ordertimeout.benchmarks.product.RequestBodies;
import io.ordertimeout.benchmarks.report.Baseline;
import io.ordertimeout.benchmarks.report.Figure;
import io.ordertimeout.benchmarks.report.MarkdownTable;
import io.ordertimeout.benchmarks.report.Target;
import io.ordertimeout.benchmarks.report.TargetTable;
import io.ordertimeout.benchmarks.shop.ShopOrders;
import io.ordertimeout.benchmarks.shop.extensions.TimedCalls;
import io.ordertimeout.benchmarks.shop.extensions.TimedCallsWithInlineHandler;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The time of each of the starter's calls, made one at a time inside the shop. */
final class StarterCallsBenchmark {
    private static final int CALLS_PER_TURN = 25;
    private static final int TURNS = 4;
    /** More, since a target rests on a small difference. */
    private static final int INLINE_TURNS = 24;

    private static final int FEW = 10;
    private static final int MANY = 20_000;
    private static final String INLINE = "pay, with an inline handler that writes";
    private static final String BY_HAND = "pay and the write in one transaction";

    private final Servers servers;
    private final int runs;
    private final FreshOrders fresh;

    StarterCallsBenchmark(Servers servers, BenchOptions options) {
        this.servers = servers;
        this.runs = options.runs;
        this.fresh = new FreshOrders(options.seed);
    }

    void run() {
        try (TrialStorage storage = servers.newStorage();
                RunningShop shop = start(TimedCalls.class, storage)) {
            // First, while neither shop is warmer than the other.
            compareWithInlineHandler(shop, storage);
            MarkdownTable table = new MarkdownTable("The starter's calls, one at a time", "Call", "Time");
            for (Map<String, Figure> times : List.of(
                    orderCalls(shop, storage), adoptions(shop, FEW, CALLS_PER_TURN), adoptions(shop, MANY, 1))) {
                times.forEach((call, time) -> table.row(call, time.toString()));
            }
            table.print();
        }
    }

    /** A handler hears of every payment in its schema, so it needs a shop and a schema of its own. */
    private void compareWithInlineHandler(RunningShop shop, TrialStorage storage) {
        try (TrialStorage inlineStorage = servers.newStorage();
                RunningShop inlineShop = start(TimedCallsWithInlineHandler.class, inlineStorage)) {
            Map<String, Figure> times = new CallTurns()
                    .add(BY_HAND, () -> onNewOrders(shop, TimedCalls.PAY_THEN_WRITE))
                    .add(INLINE, () -> onNewOrders(inlineShop, TimedCalls.PAY))
                    .medians(runs, INLINE_TURNS);
            for (TrialStorage each : List.of(storage, inlineStorage)) {
                Checks.same(
                        "Paid orders",
                        calls(INLINE_TURNS),
                        OrderTables.ofProduct(each).paid());
                Checks.same(
                        "The shop's writes",
                        calls(INLINE_TURNS),
                        OrderTables.ofShop(each).events());
            }
            TargetTable targets = new TargetTable("A payment with the shop's own write");
            targets.ratio(
                    INLINE,
                    requireNonNull(times.get(INLINE)),
                    new Baseline(BY_HAND, requireNonNull(times.get(BY_HAND))),
                    Target.atMost(1));
            targets.print();
        }
    }

    private Map<String, Figure> orderCalls(RunningShop shop, TrialStorage storage) {
        Map<String, Figure> times = new CallTurns()
                .add("pay", () -> onNewOrders(shop, TimedCalls.PAY))
                .add("pay with metadata", () -> onNewOrders(shop, TimedCalls.PAY_WITH_METADATA))
                .add("cancel with a note", () -> timeAndAwaitHandler(shop, storage, TimedCalls.CANCEL, place(shop)))
                .add("refund", () -> refund(shop, storage))
                .add("timeLeft", () -> onNewOrders(shop, TimedCalls.TIME_LEFT))
                .medians(runs, TURNS);
        CallChecks.eachWasStored(storage, calls(TURNS));
        return times;
    }

    private Map<String, Figure> adoptions(RunningShop shop, int size, int turns) {
        List<OrderToPlace> known = fresh.next(size);
        time(shop, TimedCalls.ADOPT_NEW, known);
        String name = "adopt " + Figure.number(size);
        return new CallTurns()
                .add(name + ", new", () -> time(shop, TimedCalls.ADOPT_NEW, fresh.next(size)))
                .add(name + ", all known", () -> time(shop, TimedCalls.ADOPT_KNOWN, known))
                .medians(runs, turns);
    }

    private List<Duration> refund(RunningShop shop, TrialStorage storage) {
        List<OrderToPlace> orders = place(shop);
        time(shop, TimedCalls.PAY, orders);
        return timeAndAwaitHandler(shop, storage, TimedCalls.REFUND, orders);
    }

    /** The shop's handler would slow the next turn. */
    private static List<Duration> timeAndAwaitHandler(
            RunningShop shop, TrialStorage storage, String path, List<OrderToPlace> orders) {
        OrderTables tables = OrderTables.ofShop(storage);
        long before = tables.events();
        List<Duration> times = time(shop, path, orders);
        tables.awaitEvents(before + orders.size(), ContenderRun.PATIENCE);
        return times;
    }

    private List<Duration> onNewOrders(RunningShop shop, String path) {
        return time(shop, path, place(shop));
    }

    private List<OrderToPlace> place(RunningShop shop) {
        List<OrderToPlace> orders = fresh.next(CALLS_PER_TURN);
        shop.place(orders);
        return orders;
    }

    /** With those of the warm-up. */
    private int calls(int turns) {
        return (runs + 1) * turns * CALLS_PER_TURN;
    }

    private static RunningShop start(Class<? extends TimedCalls> calls, TrialStorage storage) {
        ShopOrders.createTables(storage);
        return RunningShop.with(calls, storage);
    }

    private static List<Duration> time(RunningShop shop, String path, List<OrderToPlace> orders) {
        return shop.http()
                .post(path, RequestBodies.batch(orders))
                .lines()
                .map(nanos -> Duration.ofNanos(Long.parseLong(nanos)))
                .toList();
    }
}

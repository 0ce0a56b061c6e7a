package io.ordertimeout.benchmarks.parts;

import io.ordertimeout.adapter.persistence.dialect.Chunks;
import io.ordertimeout.benchmarks.contender.RunningShop;
import io.ordertimeout.benchmarks.environment.OldSnapshot;
import io.ordertimeout.benchmarks.environment.Progress;
import io.ordertimeout.benchmarks.environment.Servers;
import io.ordertimeout.benchmarks.environment.TrialStorage;
import io.ordertimeout.benchmarks.environment.Waits;
import io.ordertimeout.benchmarks.product.OrderTables;
import io.ordertimeout.benchmarks.report.Baseline;
import io.ordertimeout.benchmarks.report.Figure;
import io.ordertimeout.benchmarks.report.MarkdownTable;
import io.ordertimeout.benchmarks.report.Target;
import io.ordertimeout.benchmarks.report.TargetTable;
import io.ordertimeout.benchmarks.shop.ShopOrders;
import io.ordertimeout.benchmarks.shop.ShopVariant;
import io.ordertimeout.compare.workload.PlannedOrder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Whether PostgreSQL's work for a steady load grows while an old snapshot is open. Each run has a new schema. */
record SnapshotBenchmark(Servers servers, BenchOptions options) {
    static final int WINDOWS = 6;

    private static final int RATE = 100;
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final String BUFFERS =
            "SELECT blks_hit + blks_read FROM pg_stat_database WHERE datname = current_database()";

    private record Window(Figure buffers, Figure timeouts) {}

    void run() {
        List<List<Window>> runs =
                Stream.generate(this::windows).limit(options.runs).toList();
        String title = RATE + " timeouts a second under an old snapshot";
        MarkdownTable table = new MarkdownTable(title, "Window", "Buffers", "Timeouts committed by the shop");
        for (int n = 1; n <= WINDOWS; n++) {
            table.row(
                    name(n),
                    median(runs, n, Window::buffers).toString(),
                    median(runs, n, Window::timeouts).toString());
        }
        table.print();
        TargetTable targets = new TargetTable(title + ": targets");
        targets.ratio(
                "Buffers, " + name(WINDOWS),
                median(runs, WINDOWS, Window::buffers),
                new Baseline(name(WINDOWS / 2), median(runs, WINDOWS / 2, Window::buffers)),
                Target.atMost(1.5));
        targets.print();
    }

    private List<Window> windows() {
        int orders = RATE * options.snapshotSeconds;
        List<PlannedOrder> plan = options.workloads().backlog(orders).toList();
        try (TrialStorage storage = servers.newStorage()) {
            ShopOrders.createTables(storage);
            try (RunningShop shop = new RunningShop(ShopVariant.STARTER, storage);
                    OldSnapshot unused = new OldSnapshot(storage)) {
                List<Window> windows = Chunks.of(plan, orders / WINDOWS).stream()
                        .map(part -> window(storage, shop, part))
                        .toList();
                OrderTables.ofShop(storage).awaitEvents(orders, Duration.ofSeconds(options.waitSeconds));
                return windows;
            }
        }
    }

    /** Each second it places the orders that fall due in the next. It reads no table, which would add buffers. */
    private static Window window(TrialStorage storage, RunningShop shop, List<PlannedOrder> plan) {
        long before = storage.count(BUFFERS);
        Instant began = Instant.now();
        Instant next = began;
        for (List<PlannedOrder> batch : Chunks.of(plan, RATE)) {
            shop.place(Orders.dueOver(SECOND, SECOND, batch));
            next = next.plus(SECOND);
            Waits.restUntil(next);
        }
        double seconds = Duration.between(began, Instant.now()).toMillis() / 1e3;
        Window window = new Window(
                Figure.perSecond((storage.count(BUFFERS) - before) / seconds),
                Figure.perSecond(shop.newCommits().size() / seconds));
        Progress.say("    buffers " + window.buffers() + ", timeouts " + window.timeouts());
        return window;
    }

    /** Windows count from 1. */
    private String name(int window) {
        int length = options.snapshotSeconds / WINDOWS;
        return (window - 1) * length + " to " + window * length + " s";
    }

    private static Figure median(List<List<Window>> runs, int window, Function<Window, Figure> figure) {
        return Figure.median(runs, run -> figure.apply(run.get(window - 1)));
    }
}

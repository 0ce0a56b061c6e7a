package io.ordertimeout.benchmarks.parts;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.benchmarks.environment.Failures;
import io.ordertimeout.benchmarks.environment.Progress;
import io.ordertimeout.benchmarks.environment.Servers;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The benchmarks by name, in the order of a complete run. */
public final class Parts {
    public static final List<String> USUAL =
            List.of("burst", "per-order", "steady", "checkout", "backends", "batches", "start");
    private static final List<String> NAMES = Stream.concat(
                    USUAL.stream(),
                    Stream.of(
                            "backlog",
                            "singles",
                            "calls",
                            "mailing",
                            "growth",
                            "idle",
                            "idle-starter",
                            "databases",
                            "idle-tenants",
                            "takeover",
                            "disk",
                            "snapshot"))
            .toList();

    private final Servers servers;
    private final BenchOptions options;
    private final ShopResults shops;

    public Parts(Servers servers, BenchOptions options, List<String> chosen, Failures failures) {
        this.servers = servers;
        this.options = options;
        this.shops = new ShopResults(servers, options, chosen, failures);
    }

    /** Says what is wrong with the choice of parts, if anything. */
    public static Optional<String> mistake(List<String> chosen, BenchOptions options) {
        if (!NAMES.containsAll(chosen)) {
            return Optional.of("The parts are " + String.join(", ", NAMES));
        }
        if (chosen.contains("idle-tenants") && options.database == DatabaseProduct.POSTGRESQL) {
            return Optional.of("idle-tenants needs MariaDB or MySQL, which count the statements of all databases");
        }
        return chosen.contains("snapshot") && options.database != DatabaseProduct.POSTGRESQL
                ? Optional.of("snapshot needs --database=postgresql")
                : Optional.empty();
    }

    public void run(String name) {
        Progress.say(name);
        switch (name) {
            case "burst" -> new ShopBenchmark(shops, options).burst();
            case "per-order" -> new ShopBenchmark(shops, options).perOrder();
            case "steady" -> new ShopBenchmark(shops, options).steady();
            case "checkout" -> new ShopBenchmark(shops, options).checkout();
            case "backends" -> new BackendsBenchmark(servers, options).run();
            case "batches" -> new BatchPlacingBenchmark(servers, options).run();
            case "start" -> new FirstTimeoutsBenchmark(servers, options).run();
            case "backlog" -> new BacklogBenchmark(servers, options).run();
            case "singles" -> new SingleCallBenchmark(servers, options).run();
            case "calls" -> {
                new StarterCallsBenchmark(servers, options).run();
                new HttpCallsBenchmark(servers, options).run();
            }
            case "mailing" -> {
                new MailingBenchmark(servers, options).run();
                if (options.stores().contains("h2")) {
                    new BusyWebhooksBenchmark(servers, options).run();
                }
            }
            case "growth" -> new GrowthBenchmark(servers, options).run();
            case "idle" -> new IdleBenchmark(servers, options).run();
            case "idle-starter" -> new IdleStarterBenchmark(servers, options).run();
            case "databases" -> new DatabasesBenchmark(servers, options).burst();
            case "idle-tenants" -> new DatabasesBenchmark(servers, options).idleTenants();
            case "takeover" -> new TakeoverBenchmark(servers, options).run();
            case "disk" -> new DiskBenchmark(servers, options).run();
            case "snapshot" -> new SnapshotBenchmark(servers, options).run();
            default -> throw new IllegalArgumentException(name);
        }
    }
}

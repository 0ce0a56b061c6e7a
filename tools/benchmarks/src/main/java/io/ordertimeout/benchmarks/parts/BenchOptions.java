package io.ordertimeout.benchmarks.parts;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.benchmarks.shop.ShopVariant;
import io.ordertimeout.compare.workload.OrderShape;
import io.ordertimeout.compare.workload.Workloads;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The sizes and contenders of a run. */
public final class BenchOptions {
    static final List<String> BACKENDS = List.of("redis", "delay-queue", "polling");
    private static final List<String> STORES = List.of("h2", "server");

    @Option(
            names = "--only",
            split = ",",
            paramLabel = "NAME",
            description =
                    "Of starter, feed, rocketmq, cron; starter-single, starter-single-20, webhook, rocketmq-single,"
                            + " rabbitmq, db-scheduler, textbook, redisson, jobrunr, quartz; the backends redis, delay-queue, polling; and h2, server.")
    List<String> only = List.of();

    @Option(names = "--database", description = "mariadb, postgresql or mysql.")
    DatabaseProduct database = DatabaseProduct.MARIADB;

    @Option(
            names = "--database-delay",
            defaultValue = "0ms",
            description = "Added to each round trip, in steps of 2ms.")
    Duration databaseDelay = Duration.ZERO;

    @Option(names = "--runs", description = "Runs of each workload, of which the median counts.")
    int runs = 3;

    @Option(names = "--untuned", description = "Random ids, 2 KB of metadata and mixed timeouts.")
    boolean untuned;

    @Option(names = "--burst", description = "Orders in a burst that is committed in batches, and placed in batches.")
    int burst = 100_000;

    @Option(names = "--per-order-burst", description = "Orders in a burst that is committed one at a time.")
    int perOrderBurst = 10_000;

    @Option(names = "--sharded-burst", description = "Orders in a burst on several databases, in all.")
    int shardedBurst = 40_000;

    @Option(names = "--rate", description = "Orders due each second under steady load.")
    int rate = 500;

    @Option(names = "--steady-seconds", description = "Length of a run of the steady load.")
    int steadySeconds = 5;

    @Option(names = "--seconds", description = "Length of the idle time, and of placing beside webhooks.")
    int seconds = 10;

    @Option(names = "--waiting", description = "Orders that wait during the steady load.")
    int waiting = 200_000;

    @Option(names = "--backlog", description = "Orders that wait in the large backlog.")
    int backlog = 2_000_000;

    @Option(names = "--checkouts", description = "Checkouts in a run.")
    int checkouts = 10_000;

    @Option(names = "--calls", description = "Single places, and single pays.")
    int calls = 20_000;

    @Option(names = "--rows", description = "Orders, and timers, in the large database.")
    int rows = 1_000_000;

    @Option(names = "--timers", description = "Timers in a mass mailing on the database server.")
    int timers = 140_000;

    @Option(names = "--h2-timers", description = "Timers in a mass mailing on H2.")
    int h2Timers = 96_000;

    @Option(names = "--webhooks", description = "Busy webhooks beside single placings.")
    int webhooks = 30;

    @Option(names = "--events", description = "Events that each busy webhook has to deliver.")
    int events = 5_000;

    @Option(names = "--ended-orders", description = "Orders whose disk space is measured.")
    int endedOrders = 50_000;

    @Option(names = "--snapshot-seconds", description = "How long the old snapshot is held: six equal windows.")
    int snapshotSeconds = 180;

    @Option(names = "--warm-up", description = "Orders that each contender places and cancels before it is timed.")
    int warmUp = 10_000;

    @Option(names = "--wait", description = "Seconds after the last deadline at which a run is ended.")
    int waitSeconds = 30;

    @Option(names = "--seed", description = "Of the workloads.")
    long seed = 1;

    public DatabaseProduct database() {
        return database;
    }

    public Duration databaseDelay() {
        return databaseDelay;
    }

    /** Says what is wrong with them, if anything. */
    public Optional<String> mistake() {
        List<String> known = Stream.concat(
                        Stream.of(ShopVariant.values()).map(ShopVariant::label),
                        Stream.concat(BACKENDS.stream(), STORES.stream()))
                .toList();
        if (!known.containsAll(only)) {
            return Optional.of("--only takes " + String.join(", ", known));
        }
        if (IntStream.of(
                        runs,
                        burst,
                        perOrderBurst,
                        shardedBurst,
                        rate,
                        steadySeconds,
                        seconds,
                        waiting,
                        backlog,
                        checkouts,
                        calls,
                        timers,
                        h2Timers,
                        webhooks,
                        events,
                        endedOrders,
                        snapshotSeconds,
                        warmUp,
                        waitSeconds)
                .anyMatch(size -> size < 1)) {
            return Optional.of("Sizes must be above zero");
        }
        if (snapshotSeconds % SnapshotBenchmark.WINDOWS != 0) {
            return Optional.of("--snapshot-seconds must be a multiple of " + SnapshotBenchmark.WINDOWS);
        }
        if (databaseDelay.isNegative() || databaseDelay.toNanos() % 2_000_000 != 0) {
            return Optional.of("--database-delay must be 0ms, 2ms, 4ms and so on: whole milliseconds each way");
        }
        return rows < 2 * SeedData.ROWS
                ? Optional.of("--rows must be at least " + 2 * SeedData.ROWS)
                : Optional.empty();
    }

    /** Whether a contender that a part usually has is to run. */
    boolean includes(String name) {
        return only.isEmpty() || only.contains(name);
    }

    List<ShopVariant> variants(List<ShopVariant> usual) {
        return usual.stream().filter(variant -> includes(variant.label())).toList();
    }

    List<String> backends() {
        return BACKENDS.stream().filter(this::includes).toList();
    }

    List<String> backendsOrAll() {
        return backends().isEmpty() ? BACKENDS : backends();
    }

    List<String> stores() {
        return STORES.stream().anyMatch(only::contains)
                ? STORES.stream().filter(only::contains).toList()
                : STORES;
    }

    /** For the parts that need just one. */
    String backend() {
        return backendsOrAll().get(0);
    }

    Workloads workloads() {
        return new Workloads(seed, untuned ? new OrderShape(true, 2048, true) : OrderShape.PLAIN);
    }
}

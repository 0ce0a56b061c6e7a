package io.ordertimeout.benchmarks.parts;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import io.ordertimeout.benchmarks.contender.ContenderRun;
import io.ordertimeout.benchmarks.environment.Checks;
import io.ordertimeout.benchmarks.environment.Progress;
import io.ordertimeout.benchmarks.environment.Servers;
import io.ordertimeout.benchmarks.environment.TrialStorage;
import io.ordertimeout.benchmarks.environment.Waits;
import io.ordertimeout.benchmarks.product.ProbeReader;
import io.ordertimeout.benchmarks.product.Product;
import io.ordertimeout.benchmarks.product.ProductDatabase;
import io.ordertimeout.benchmarks.product.TableRows;
import io.ordertimeout.benchmarks.report.Figure;
import io.ordertimeout.benchmarks.report.MarkdownTable;
import io.ordertimeout.benchmarks.report.Samples;
import io.ordertimeout.benchmarks.report.Target;
import io.ordertimeout.benchmarks.report.TargetTable;
import io.ordertimeout.domain.alarm.FiredBy;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/** How late orders are cancelled while a mass of timers, all due at once, is fired. */
final class MailingBenchmark {

    private static final Duration ORDER_TIMEOUT = Duration.ofSeconds(1);
    private static final Duration WARM_UP = Duration.ofSeconds(3);
    private static final Duration SLACK = Duration.ofSeconds(1);
    private static final int TRIES = 3;

    private record Measured(Duration drain, Samples lateness, long sweptOrders, Samples placing) {}

    private final Servers servers;
    private final BenchOptions options;

    /** How long it takes to write the timers and start the product: a guess at first, and then what it last took. */
    private Duration preparing = Duration.ofSeconds(9);

    MailingBenchmark(Servers servers, BenchOptions options) {
        this.servers = servers;
        this.options = options;
    }

    void run() {
        String title = "Orders during a mass mailing";
        MarkdownTable table = new MarkdownTable(
                title, "Backend", "Timers", "Fired in", "Orders due", "Swept", "p50 late", "Max late", "Placing, p50");
        TargetTable targets = new TargetTable(title + ": the latest order");
        for (String store : options.stores()) {
            int timers = store.equals("h2") ? options.h2Timers : options.timers;
            for (String backend : options.backendsOrAll()) {
                String name = backend + " on " + store;
                Progress.say("  " + name);
                Measured measured = measure(store, backend, timers);
                table.row(
                        name,
                        Figure.number(timers),
                        Figure.of(measured.drain()).toString(),
                        Figure.number(measured.lateness().times().size()),
                        Figure.number((double) measured.sweptOrders()),
                        measured.lateness().median().toString(),
                        measured.lateness().max().toString(),
                        measured.placing().median().toString());
                targets.absolute(name, measured.lateness().max(), Target.atMost(2_000));
            }
        }
        table.print();
        targets.print();
    }

    private Measured measure(String store, String backend, int timers) {
        for (int tries = 0; tries < TRIES; tries++) {
            try (TrialStorage storage = servers.newStorage()) {
                ProductDatabase database = ProductDatabase.of(store, storage, backend);
                database.createTables();
                Instant began = Instant.now();
                Instant mailingAt =
                        began.plus(preparing).plus(SLACK).plus(WARM_UP).truncatedTo(ChronoUnit.MILLIS);
                writeTimers(database, timers, mailingAt);
                database.release();
                try (Product product = database.launch().start()) {
                    preparing = Duration.between(began, Instant.now())
                            .multipliedBy(5)
                            .dividedBy(4);
                    if (Instant.now().plus(WARM_UP).isBefore(mailingAt)) {
                        return placeThroughout(product, timers, mailingAt);
                    }
                }
                Progress.say("    not ready in time; starting again");
            }
        }
        throw new IllegalStateException("The product was never ready before the mailing was due");
    }

    /** By SQL, since the API sets one timer at a time. The backend loads them as it does at any start. */
    private static void writeTimers(ProductDatabase database, int count, Instant at) {
        Map<String, @Nullable Object> first =
                Map.of("id", "mail/u", "state", "PENDING", "state_at", at.toEpochMilli(), "fire_at", at.toEpochMilli());
        try (HikariDataSource pool = database.connect()) {
            new TableRows("order_timeout_timers", List.of(first))
                    .append(
                            new JdbcTemplate(pool),
                            count + 1,
                            Map.of("id", (id, copy) -> id + "-" + (10_000_000 + copy)));
        }
    }

    /** The orders that are placed before the mailing are the warm-up. */
    private static Measured placeThroughout(Product product, int timers, Instant mailingAt) {
        ProbeReader probe = new ProbeReader(product.http());
        List<SinglePlacings.Placing> placings = new SinglePlacings(product.http(), ORDER_TIMEOUT)
                .until(
                        mailingAt.plus(ContenderRun.PATIENCE),
                        () -> probe.firedTimers().count() >= timers);
        Map<String, Instant> commits = new HashMap<>();
        Set<String> swept = new HashSet<>();
        Waits.until(ContenderRun.PATIENCE, () -> {
            probe.drain(Duration.ZERO, (id, firedBy, at) -> {
                commits.put(id, at);
                if (firedBy.equals(FiredBy.SWEEP.name())) {
                    swept.add(id);
                }
            });
            return commits.size() >= placings.size();
        });
        ProbeReader.FiredTimers fired = probe.firedTimers();
        Checks.same("Fired timers", timers, fired.count());
        Checks.same("Cancelled orders", placings.size(), commits.size());

        Predicate<Instant> during = at -> !at.isBefore(mailingAt) && !at.isAfter(fired.lastCommit());
        List<SinglePlacings.Placing> due =
                placings.stream().filter(order -> during.test(order.deadline())).toList();
        return new Measured(
                Duration.between(mailingAt, fired.lastCommit()),
                new Samples(due.stream()
                        .map(order -> Duration.between(order.deadline(), requireNonNull(commits.get(order.id()))))
                        .toList()),
                due.stream().filter(order -> swept.contains(order.id())).count(),
                SinglePlacings.times(placings.stream()
                        .filter(order -> during.test(order.began()))
                        .toList()));
    }
}

package io.ordertimeout.benchmarks.parts;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import io.ordertimeout.benchmarks.environment.Progress;
import io.ordertimeout.benchmarks.environment.Servers;
import io.ordertimeout.benchmarks.environment.TrialStorage;
import io.ordertimeout.benchmarks.http.CountingReceiver;
import io.ordertimeout.benchmarks.product.Product;
import io.ordertimeout.benchmarks.product.ProductDatabase;
import io.ordertimeout.benchmarks.report.Baseline;
import io.ordertimeout.benchmarks.report.Figure;
import io.ordertimeout.benchmarks.report.Target;
import io.ordertimeout.benchmarks.report.TargetTable;
import java.util.Map;
import org.springframework.jdbc.core.JdbcTemplate;

/** Each API call's time in a large database, against its time in a small one. */
record GrowthBenchmark(Servers servers, BenchOptions options) {
    void run() {
        for (String store : options.stores()) {
            try (TrialStorage storage = servers.newStorage()) {
                compare(ProductDatabase.of(store, storage, Product.DEFAULT_BACKEND));
            }
        }
    }

    private void compare(ProductDatabase store) {
        Progress.say("  " + store.name());
        int copies = options.rows / SeedData.ROWS;
        try (CountingReceiver receiver = new CountingReceiver()) {
            Product.Launch launch = store.launch().posting(receiver);
            try (Product product = launch.start()) {
                SeedData.plant(product.http(), receiver);
            }
            Progress.say("    timing the small database");
            SeedData seed;
            try (HikariDataSource pool = store.connect()) {
                seed = new SeedData(new JdbcTemplate(pool));
            }
            Map<String, Figure> small = time(launch, 1);
            Progress.say("    copying its rows");
            try (HikariDataSource pool = store.connect()) {
                seed.multiply(new JdbcTemplate(pool), copies);
            }
            Progress.say("    timing the large one");
            Map<String, Figure> large = time(launch, copies);

            TargetTable targets = new TargetTable("Median times on " + store.name() + " with "
                    + Figure.number(copies * SeedData.ROWS) + " orders and as many timers");
            String baseline = "with " + Figure.number(SeedData.ROWS);
            small.forEach((call, time) -> targets.ratio(
                    call, requireNonNull(large.get(call)), new Baseline(baseline, time), Target.atMost(2)));
            targets.print();
        }
    }

    private Map<String, Figure> time(Product.Launch launch, int copies) {
        try (Product product = launch.start()) {
            return new ApiCallTimes(product.http(), copies, options.seed).medians();
        }
    }
}

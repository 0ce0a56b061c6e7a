package io.ordertimeout.compare;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.redis.RedisSettings;
import io.ordertimeout.compare.run.ComparisonPlan;
import io.ordertimeout.compare.run.Scenario;
import io.ordertimeout.compare.variant.Variant;
import io.ordertimeout.domain.value.Durations;
import io.ordertimeout.domain.value.InvalidValueException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line, which is all that {@code compare} reads. Each accessor checks what it returns. */
@Command(
        name = "java -jar order-timeout.jar compare",
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        description = {
            "Recommends a backend, in about three minutes. It runs each one through load and faults, beside a batched cron"
                    + " and the textbook forms, which are the strategies as tutorials give them.",
            "It reads none of the service's settings. On a server that you name it uses tables and keys of its own,"
                    + " and removes them afterwards.%n"
        },
        footer =
                "%nExit status: 0, or 1 if a backend broke a promise (an order cancelled early, twice, too late or never),"
                        + " or 2 if the comparison could not be made.")
final class Flags {
    private static final String DEFAULT = " [${DEFAULT-VALUE}]";
    private static final int MOST_TRACKED = 1_000_000;
    /** The backlog starts to fall due after 15 minutes. */
    private static final Duration LONGEST = Duration.ofMinutes(3);

    @Option(names = "--rate", paramLabel = "N", description = "Orders placed each second under steady load" + DEFAULT)
    int rate = 200;

    @Option(names = "--backlog", paramLabel = "N", description = "Orders that wait meanwhile" + DEFAULT)
    int backlog = 50_000;

    @Option(names = "--paid-share", paramLabel = "0..1", description = "The share that is paid in time" + DEFAULT)
    double paidShare = 0.7;

    @Option(
            names = {"--burst", "--burst-size"},
            paramLabel = "N",
            description = "Orders on one deadline" + DEFAULT)
    int burst = 5_000;

    @Option(names = "--duration", paramLabel = "TIME", description = "Of steady load, and of each fault run" + DEFAULT)
    String duration = "5s";

    @Option(names = "--wait", paramLabel = "TIME", description = "Until an overdue order counts as missed" + DEFAULT)
    String patience = "4s";

    @Option(names = "--seed", paramLabel = "N", description = "Of the orders, and of each fault's moment" + DEFAULT)
    long seed = 1;

    @Option(
            names = "--variants",
            paramLabel = "NAME",
            split = ",",
            completionCandidates = VariantNames.class,
            description = "Any of ${COMPLETION-CANDIDATES} [all]")
    @Nullable
    List<String> variants;

    @Option(
            names = "--scenarios",
            paramLabel = "NAME",
            split = ",",
            completionCandidates = ScenarioNames.class,
            description = "Any of ${COMPLETION-CANDIDATES} [all]")
    @Nullable
    List<String> scenarios;

    @Option(
            names = "--redis-url",
            paramLabel = "URL",
            description = "redis://[user:password@]host:port[/database]. Ex is added to its notify-keyspace-events"
                    + " for the run, if missing [redis-server from PATH]")
    @Nullable
    String redisUrl;

    @Option(
            names = "--jdbc-url",
            paramLabel = "URL",
            description = "jdbc:mysql://... or jdbc:postgresql://... [a temporary H2]")
    @Nullable
    String jdbcUrl;

    @Option(names = "--jdbc-user", paramLabel = "NAME", description = "Unless the URL has it")
    @Nullable
    String jdbcUser;

    @Option(
            names = "--jdbc-password",
            paramLabel = "TEXT",
            arity = "0..1",
            interactive = true,
            description = "Asked for, if given without a value")
    @Nullable
    String jdbcPassword;

    @Option(
            names = "--out",
            paramLabel = "FOLDER",
            description = "For report.html, results.json and summary.md" + DEFAULT)
    Path out = Path.of("compare-report");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this")
    boolean help;

    ComparisonPlan plan() {
        Duration span = time("--duration", duration, Duration.ofSeconds(1));
        if (!(paidShare >= 0 && paidShare < 1)) {
            throw new InvalidValueException("--paid-share", "must be from 0 to below 1, such as 0.7 for 70%");
        }
        return new ComparisonPlan(
                seed,
                within("--rate", rate, 1, (int) (MOST_TRACKED * 1_000L / span.toMillis())),
                within("--backlog", backlog, 0, 2_000_000),
                within("--burst", burst, 1, MOST_TRACKED),
                paidShare,
                span,
                // Any sooner, and a backend that keeps its promise could be said to have missed an order.
                time("--wait", patience, Duration.ofSeconds(2)));
    }

    List<Variant> variants() {
        return chosen("--variants", variants, Variant.all(), Variant::label);
    }

    List<Scenario> scenarios() {
        return chosen("--scenarios", scenarios, List.of(Scenario.values()), Scenario::label);
    }

    @Nullable
    DatabaseSettings database() {
        if (jdbcUrl == null && (jdbcUser != null || jdbcPassword != null)) {
            throw new InvalidValueException("--jdbc-url", "must be given with --jdbc-user and --jdbc-password");
        }
        return jdbcUrl == null ? null : DatabaseSettings.server(jdbcUrl, jdbcUser, jdbcPassword);
    }

    @Nullable
    String redisUrl() {
        return redisUrl == null ? null : new RedisSettings(redisUrl, "unused", false).url();
    }

    private static int within(String flag, int value, int least, int most) {
        if (value < least || value > most) {
            throw new InvalidValueException(flag, "must be from " + least + " to " + most);
        }
        return value;
    }

    private static Duration time(String flag, String text, Duration least) {
        Duration time = Durations.parse(flag, text);
        if (time.compareTo(least) < 0 || time.compareTo(LONGEST) > 0) {
            throw new InvalidValueException(
                    flag, "must be from " + Durations.format(least) + " to " + Durations.format(LONGEST));
        }
        return time;
    }

    private static <T> List<T> chosen(
            String flag, @Nullable List<String> names, List<T> all, Function<T, String> label) {
        if (names == null) {
            return all;
        }
        List<String> wanted = names.stream()
                .map(name -> name.strip().toLowerCase(Locale.ROOT).replace('_', '-'))
                .toList();
        List<String> known = all.stream().map(label).toList();
        if (wanted.isEmpty() || !known.containsAll(wanted)) {
            throw new InvalidValueException(flag, "must be one or more of " + String.join(", ", known));
        }
        return all.stream().filter(each -> wanted.contains(label.apply(each))).toList();
    }

    static final class VariantNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Variant.all().stream().map(Variant::label).iterator();
        }
    }

    static final class ScenarioNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Stream.of(Scenario.values()).map(Scenario::label).iterator();
        }
    }
}

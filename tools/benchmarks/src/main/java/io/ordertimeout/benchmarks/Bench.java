package io.ordertimeout.benchmarks;

import io.ordertimeout.benchmarks.environment.Failures;
import io.ordertimeout.benchmarks.environment.Progress;
import io.ordertimeout.benchmarks.environment.Servers;
import io.ordertimeout.benchmarks.parts.BenchOptions;
import io.ordertimeout.benchmarks.parts.Parts;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.springframework.boot.convert.DurationStyle;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints Markdown on standard output, and its progress on standard error. */
@Command(
        name = "scripts/bench",
        description =
                "Times the starter and the jar beside their peers. JAVA_OPTS reaches the processes that are timed.",
        showDefaultValues = true,
        sortOptions = false)
public final class Bench implements Callable<Integer> {
    @Parameters(
            paramLabel = "PART",
            description = {
                "Of the default parts, and backlog, singles, mailing, growth, idle and these:",
                "calls: the time of one pay, cancel, refund, timeLeft or adopt, and of an inline handler.",
                "idle-starter: an idle shop's statements and threads, with 6 and with 200 handler groups.",
                "databases: a burst on 1 and on 4 databases, routed and behind ShardingSphere. Use it with --database-delay.",
                "idle-tenants: an idle shop's statements, threads and processor time, with 50 databases.",
                "takeover: from killing a shop to another's commit of the events that it had under way.",
                "disk: the bytes in the tables for each ended order.",
                "snapshot: PostgreSQL's buffers a second under a steady load, while an old snapshot is open."
            })
    private List<String> parts = Parts.USUAL;

    @Mixin
    private BenchOptions options = new BenchOptions();

    @Option(names = "--limit", description = "Minutes after which a run is given up.")
    private int limit = 45;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    private final List<String> arguments;

    private Bench(List<String> arguments) {
        this.arguments = arguments;
    }

    public static void main(String[] args) {
        System.exit(new CommandLine(new Bench(List.of(args)))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Duration.class, DurationStyle::detectAndParse)
                .execute(args));
    }

    /** Fails if a part could not be measured. A missed target is a result, not a failure. */
    @Override
    public Integer call() {
        Optional<String> mistake = Parts.mistake(parts, options).or(options::mistake);
        if (mistake.isPresent()) {
            System.err.println(mistake.get());
            return CommandLine.ExitCode.USAGE;
        }
        CompletableFuture.delayedExecutor(limit, TimeUnit.MINUTES).execute(() -> {
            System.err.println("Given up after " + limit + " minutes; --limit allows more");
            System.exit(1);
        });
        try (Servers servers = new Servers(options.database(), options.databaseDelay())) {
            SetupReport.print(servers, arguments);
            Failures failures = new Failures();
            Parts all = new Parts(servers, options, parts, failures);
            parts.forEach(part -> failures.attempt(part, () -> all.run(part)));
            List<String> failed = failures.names();
            Progress.say(failed.isEmpty() ? "done" : "failed: " + String.join(", ", failed));
            return failed.isEmpty() ? 0 : 1;
        }
    }
}

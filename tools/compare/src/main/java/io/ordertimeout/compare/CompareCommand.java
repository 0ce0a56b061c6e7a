package io.ordertimeout.compare;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.compare.process.QuietLogging;
import io.ordertimeout.compare.report.Findings;
import io.ordertimeout.compare.report.Report;
import io.ordertimeout.compare.report.RunEnvironment;
import io.ordertimeout.compare.run.Comparison;
import io.ordertimeout.compare.run.ComparisonPlan;
import io.ordertimeout.compare.run.Scenario;
import io.ordertimeout.compare.run.VariantLauncher;
import io.ordertimeout.compare.servers.CannotCompareException;
import io.ordertimeout.compare.servers.ScratchDatabaseFactory;
import io.ordertimeout.compare.servers.ScratchRedisFactory;
import io.ordertimeout.compare.variant.Variant;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine;

/** {@code java -jar order-timeout.jar compare}. None of the service's settings reach it. */
public final class CompareCommand {
    private static final int BROKEN_PROMISE = 1;
    private static final int CANNOT_COMPARE = 2;

    private CompareCommand() {}

    /** Returns the exit status. */
    public static int run(List<String> words) {
        QuietLogging.apply();
        Flags flags = new Flags();
        CommandLine line = new CommandLine(flags).setExpandAtFiles(false);
        try (ShutdownSignal shutdown = new ShutdownSignal()) {
            try {
                if (line.parseArgs(words.toArray(String[]::new)).isUsageHelpRequested()) {
                    line.usage(line.getOut());
                    return 0;
                }
                return conclude(compare(flags, Clock.systemUTC(), shutdown.received()), flags.out, line.getOut());
            } catch (RuntimeException | IOException e) {
                line.getErr().println(shutdown.received().getCount() == 0 ? "Stopped." : FailureMessages.explain(e));
                FailureMessages.leftovers(e).forEach(line.getErr()::println);
                return CANNOT_COMPARE;
            }
        }
    }

    static int conclude(Findings findings, Path folder, PrintWriter out) throws IOException {
        Report.print(findings, out);
        out.println("The report is " + Report.write(findings, folder).toAbsolutePath());
        return findings.brokenPromises().isEmpty() ? 0 : BROKEN_PROMISE;
    }

    private static Findings compare(Flags flags, Clock clock, CountDownLatch abort) {
        ComparisonPlan plan = flags.plan();
        List<Variant> variants = flags.variants();
        List<Scenario> scenarios = flags.scenarios();
        DatabaseSettings server = flags.database();
        String redisUrl = flags.redisUrl();
        checkWritable(flags.out);

        ScratchDatabaseFactory databaseFactory = new ScratchDatabaseFactory(server);
        try (ScratchRedisFactory redisFactory = new ScratchRedisFactory(redisUrl)) {
            if (redisFactory.changedFlags()) {
                System.err.println("Added Ex to Redis's notify-keyspace-events, until the end of this run.");
            }
            RunEnvironment setup =
                    RunEnvironment.here(clock.instant(), databaseFactory.describe(), redisFactory.describe());
            try (TerminalProgress progress = new TerminalProgress()) {
                Comparison comparison =
                        new Comparison(plan, new VariantLauncher(databaseFactory, redisFactory, clock, abort));
                return new Findings(plan, setup, comparison.run(variants, scenarios, progress));
            }
        }
    }

    /** Fails now, rather than when the results are in. */
    private static void checkWritable(Path folder) {
        try {
            Files.delete(Files.createTempFile(Files.createDirectories(folder), "probe", null));
        } catch (IOException e) {
            throw new CannotCompareException("--out must be a folder that this user may write to");
        }
    }
}

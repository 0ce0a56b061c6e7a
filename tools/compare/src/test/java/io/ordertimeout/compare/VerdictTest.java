package io.ordertimeout.compare;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.compare.measure.Lateness;
import io.ordertimeout.compare.measure.Measurement;
import io.ordertimeout.compare.report.Findings;
import io.ordertimeout.compare.report.RunEnvironment;
import io.ordertimeout.compare.run.ComparisonPlan;
import io.ordertimeout.compare.run.Cost;
import io.ordertimeout.compare.run.Scenario;
import io.ordertimeout.compare.run.ScenarioResult;
import io.ordertimeout.compare.variant.Variant;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictTest {
    private static final ComparisonPlan PLAN =
            new ComparisonPlan(1, 10, 0, 10, 0.5, Duration.ofSeconds(1), Duration.ofMillis(100));
    private static final Variant TEXTBOOK = Variant.named("textbook-delay-queue");
    private static final Variant BACKEND = Variant.named("delay-queue");

    private static final Cost COST = new Cost(1.0, null, null, null, null, null);

    private final StringWriter terminal = new StringWriter();

    @TempDir
    Path out;

    @Test
    void aBrokenPromiseIsNamedInTheTerminalAndThePage() throws IOException {
        Measurement forgetful = new Measurement(9, 0, 4, 0, 0, null, 0, Map.of());

        conclude(new ScenarioResult.Measured(BACKEND, Scenario.RESTART, forgetful, COST, Duration.ZERO));

        String broken = "delay-queue, in restart, broke the promise of never forgotten: 4 still open";
        assertThat(terminal.toString()).contains(broken);
        assertThat(out.resolve("report.html")).content().contains(broken);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            # scenario, missed, early, twice, latest, down, exit status
            STEADY,  0, 0, 0, 2000, 0,    0
            STEADY,  0, 0, 0, 2001, 0,    1
            RESTART, 0, 0, 0, 14000, 2000, 0
            RESTART, 0, 0, 0, 14001, 2000, 1
            BURST,   0, 0, 0, 9000, 0,    0
            BURST,   1, 0, 0, 5,    0,    1
            BURST,   0, 1, 0, 5,    0,    1
            BURST,   0, 0, 1, 5,    0,    1
            """)
    void onlyABackendIsHeldToThePromises(
            Scenario scenario, int missed, int early, int twice, long latest, long down, int status)
            throws IOException {
        Measurement figures =
                new Measurement(9, 0, missed, early, twice, new Lateness(1, 2, latest, List.of()), 1, Map.of());

        assertThat(conclude(new ScenarioResult.Measured(BACKEND, scenario, figures, COST, Duration.ofMillis(down))))
                .isEqualTo(status);
        assertThat(conclude(new ScenarioResult.Measured(TEXTBOOK, scenario, figures, COST, Duration.ofMillis(down))))
                .isZero();
    }

    @Test
    void thePageKeepsTextAsTextAndClaimsNothingThatWasNotRun() throws IOException {
        assertThat(conclude(new ScenarioResult.NotRun(BACKEND, Scenario.REDIS_CUT, "\"><img src=x>")))
                .isZero();

        assertThat(out.resolve("report.html"))
                .content()
                .contains("&lt;img src")
                .doesNotContain("<img", "kept the promises", "none missed");
    }

    @Test
    void saysSoWhenPaymentsCouldNotKeepUp() throws IOException {
        Measurement nonePaid = new Measurement(10, 0, 10, 0, 0, null, 0, Map.of());

        conclude(new ScenarioResult.Measured(TEXTBOOK, Scenario.STEADY, nonePaid, COST, Duration.ZERO));

        assertThat(terminal.toString()).contains("textbook-delay-queue could not keep up with --rate");
    }

    private int conclude(ScenarioResult result) throws IOException {
        Findings findings = new Findings(PLAN, RunEnvironment.here(Instant.EPOCH, "H2", "Redis"), List.of(result));
        return CompareCommand.conclude(findings, out, new PrintWriter(terminal, true));
    }
}

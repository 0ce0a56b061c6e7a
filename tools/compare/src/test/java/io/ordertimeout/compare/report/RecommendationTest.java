package io.ordertimeout.compare.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.compare.measure.Lateness;
import io.ordertimeout.compare.measure.Measurement;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecommendationTest {
    private final List<ScenarioResult> results = new ArrayList<>();

    @Test
    void picksAClearlySoonerBackendWithoutAnotherServerAndGivesTheGapToEachOtherOnce() {
        measured("redis", 4, 30_000, 0);
        measured("delay-queue", 41, 20_000, 0);
        measured("polling", 9, 20_000, 0);

        Recommendation recommendation = Recommendation.of(findings());

        assertThat(recommendation.headline()).isEqualTo("Use the polling backend.");
        assertThat(recommendation.setting()).isEqualTo("order-timeout.backend=polling");
        assertThat(recommendation.reasons())
                .contains(
                        "delay-queue was 32 ms later at p99 and drained the burst at 1.00 times the rate.",
                        "redis was 5 ms sooner at p99 and drained the burst at 1.50 times the rate, and needs a Redis.")
                .filteredOn(reason -> reason.contains("polling"))
                .singleElement()
                .asString()
                .contains("within 9 ms", "20,000 orders a second");
    }

    @ParameterizedTest
    @CsvSource({
        "40, 150, 20, 75, polling",
        "40, 150, 21, 75, delay-queue",
        "40, 150, 20, 76, delay-queue",
        "8, 150, 1, 20, delay-queue"
    })
    void keepsTheDefaultUnlessAnotherWinsByTheMarginAtBothPercentiles(
            long defaultP50, long defaultP99, long pollingP50, long pollingP99, String expected) {
        add("delay-queue", Scenario.STEADY, defaultP50, defaultP99, 60, 0);
        add("polling", Scenario.STEADY, pollingP50, pollingP99, 60, 0);
        add("redis", Scenario.STEADY, 1, 2, 60, 0);

        assertThat(Recommendation.of(findings()).setting()).isEqualTo("order-timeout.backend=" + expected);
    }

    @Test
    void neverPicksABackendThatBrokeAPromise() {
        measured("delay-queue", 1, 50_000, 1);
        assertThat(Recommendation.of(findings()).setting()).isNull();

        measured("redis", 40, 10_000, 0);

        Recommendation recommendation = Recommendation.of(findings());
        assertThat(recommendation.setting()).isEqualTo("order-timeout.backend=redis");
        assertThat(recommendation.reasons()).anyMatch(reason -> reason.matches("Left out .*: delay-queue\\."));
    }

    @Test
    void saysFirstThatTheCronIsEnoughWhenItWasNowhereBehind() {
        measured("polling", 60, 20_000, 0);
        measured("batched-cron", 55, 40_000, 0);

        assertThat(Recommendation.of(findings()).headline()).startsWith("If you only cancel orders, a batched cron");
    }

    @Test
    void givesBothSidesOfACronThatIsLaterButFaster() {
        measured("polling", 10, 20_000, 0);
        measured("batched-cron", 55, 40_000, 0);

        Recommendation recommendation = Recommendation.of(findings());

        assertThat(recommendation.headline()).isEqualTo("Use the polling backend.");
        assertThat(recommendation.reasons().get(1)).contains("45 ms later", "2.00 times the rate", "It will do");
    }

    @Test
    void doesNotOfferACronThatMissedOrders() {
        measured("polling", 60, 20_000, 0);
        measured("batched-cron", 55, 40_000, 3);

        Recommendation recommendation = Recommendation.of(findings());

        assertThat(recommendation.headline()).isEqualTo("Use the polling backend.");
        assertThat(recommendation.reasons().get(1)).contains("missed 3 orders").doesNotContain("will do");
    }

    @Test
    void theTerminalAndTheSummaryStartWithIt(@TempDir Path folder) throws IOException {
        measured("polling", 10, 20_000, 0);
        StringWriter terminal = new StringWriter();

        Report.print(findings(), new PrintWriter(terminal, true));
        Report.write(findings(), folder);

        String answer = "Use the polling backend. Set `order-timeout.backend=polling`.";
        assertThat(terminal.toString()).startsWith(answer);
        assertThat(folder.resolve("summary.md")).content().startsWith(answer);
    }

    private void measured(String variant, long p99, double burstRate, int missedInBurst) {
        add(variant, Scenario.STEADY, p99 / 2, p99, 60, 0);
        add(variant, Scenario.BURST, 250, 500, burstRate, missedInBurst);
    }

    private void add(String variant, Scenario scenario, long p50, long p99, double rate, int missed) {
        Measurement figures =
                new Measurement(9, 0, missed, 0, 0, new Lateness(p50, p99, p99, List.of()), rate, Map.of());
        Cost cost = new Cost(1.0, null, null, null, null, null);
        results.add(new ScenarioResult.Measured(Variant.named(variant), scenario, figures, cost, Duration.ZERO));
    }

    private Findings findings() {
        ComparisonPlan plan = new ComparisonPlan(1, 10, 0, 10, 0, Duration.ofSeconds(1), Duration.ofSeconds(2));
        return new Findings(plan, RunEnvironment.here(Instant.EPOCH, "H2", "Redis"), results);
    }
}

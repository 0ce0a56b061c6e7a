package io.ordertimeout.systemtests.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.compare.measure.Lateness;
import io.ordertimeout.compare.measure.Measurement;
import io.ordertimeout.compare.report.Findings;
import io.ordertimeout.compare.report.Report;
import io.ordertimeout.compare.report.RunEnvironment;
import io.ordertimeout.compare.run.ComparisonPlan;
import io.ordertimeout.compare.run.Cost;
import io.ordertimeout.compare.run.Scenario;
import io.ordertimeout.compare.run.ScenarioResult;
import io.ordertimeout.compare.variant.Variant;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The page that {@code compare} writes, with every variant and scenario, and wide figures. */
@Tag("slow")
class CompareReportIT {
    private static final String CUT_OFF = """
            return [...document.querySelectorAll('td, th, dd, li, code, .chart')]
                .filter(it => it.getBoundingClientRect().right > document.documentElement.clientWidth
                    || it.scrollWidth > it.clientWidth + 1)
                .map(it => it.textContent)""";

    private static final String REPEATED_HEADS = """
            return [...document.querySelectorAll('thead')]
                .map(head => [...head.querySelectorAll('th')].map(it => it.textContent))
                .flatMap(names => names.filter((name, i) => names.indexOf(name) !== i))""";

    @AutoClose
    private static final Browser BROWSER = new Browser();

    @ParameterizedTest
    @CsvSource({"390, 844", "920, 700", "1280, 720"})
    void theRecommendationIsOnTheFirstScreenAndNothingIsCutOff(int width, int height, @TempDir Path folder)
            throws IOException {
        BROWSER.devTools(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));

        BROWSER.open(Report.write(findings(), folder).toUri());

        BROWSER.awaitText("#recommendation", "order-timeout.backend=", "kept the promises (", "textbook forms are");
        assertThat(BROWSER.run("return document.getElementById('recommendation').getBoundingClientRect().bottom"))
                .isInstanceOfSatisfying(
                        Number.class, bottom -> assertThat(bottom.intValue()).isLessThan(height));
        assertThat(BROWSER.run("return document.querySelectorAll('.chart canvas').length"))
                .isEqualTo((long) Scenario.values().length);
        assertThat(BROWSER.run(CUT_OFF))
                .asInstanceOf(InstanceOfAssertFactories.LIST)
                .isEmpty();
        assertThat(BROWSER.run(REPEATED_HEADS))
                .asInstanceOf(InstanceOfAssertFactories.LIST)
                .isEmpty();
        assertThat(BROWSER.complaints()).isEmpty();
    }

    private static Findings findings() {
        Lateness lateness =
                new Lateness(50, 99, 100, LongStream.rangeClosed(0, 100).boxed().toList());
        Cost cost = new Cost(12.5, 12.5, 1_000.0, 1_000.0, 1_000.0, 1_000.0);
        List<ScenarioResult> results = new ArrayList<>();
        for (Scenario scenario : Scenario.values()) {
            for (Variant variant : Variant.all()) {
                int missed = variant.kind() == Variant.Kind.TEXTBOOK ? 999_999 : 0;
                Measurement figures = new Measurement(
                        1_000_000, 0, missed, 0, 0, lateness, 100_000, Map.of(variant.label(), 0.9, "sweep", 0.1));
                results.add(
                        scenario.appliesTo(variant)
                                ? new ScenarioResult.Measured(variant, scenario, figures, cost, Duration.ZERO)
                                : new ScenarioResult.NotApplicable(variant, scenario));
            }
        }
        ComparisonPlan plan =
                new ComparisonPlan(1, 200, 50_000, 5_000, 0, Duration.ofSeconds(5), Duration.ofSeconds(4));
        return new Findings(plan, RunEnvironment.here(Instant.EPOCH, "H2", "Redis"), results);
    }
}

package io.ordertimeout.compare.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import io.ordertimeout.compare.measure.Lateness;
import io.ordertimeout.compare.measure.Measurement;
import io.ordertimeout.compare.run.ComparisonPlan;
import io.ordertimeout.compare.run.ScenarioResult;
import io.ordertimeout.compare.textbook.TextbookForm;
import io.ordertimeout.compare.variant.BatchedCron;
import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.value.Durations;
import io.ordertimeout.spring.settings.PollingProperties;
import java.io.IOException;
import java.io.StringReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** The report as one HTML file, with its styles, scripts and data inside. */
final class HtmlReport {
    private record ScenarioSection(String name, String title, String method) {}

    private record Cell(String head, String verdict, String headline, String detail) {}

    private record FaultRow(String variant, List<Cell> cells) {}

    private HtmlReport() {}

    static String html(Findings findings) throws IOException {
        Map<String, Object> model = new HashMap<>();
        model.put("setup", findings.setup());
        model.put("seed", findings.plan().seed());
        model.put("scanInterval", Formats.time(TextbookForm.SCAN_INTERVAL));
        model.put("pollingInterval", Formats.time(Durations.parse("interval", PollingProperties.DEFAULT_INTERVAL)));
        model.put("broken", findings.brokenPromises());
        model.put("recommendation", Recommendation.of(findings));
        model.put("cronInterval", Formats.time(BatchedCron.INTERVAL));
        model.put("cronBatch", BatchedCron.BATCH_SIZE);
        model.put("takeover", Formats.time(ComparisonPlan.TAKEOVER_ALLOWANCE));
        model.put("caveats", findings.caveats());
        model.put("reading", Conclusions.of(findings));
        model.put("speed", sections(findings, false));
        model.put("faults", sections(findings, true));
        model.put("anyFault", !findings.faults().isEmpty());
        model.put("faultRows", faultRows(findings));
        model.put(
                "costs", findings.faults().size() < findings.scenarios().size() ? ResultTables.costs(findings) : false);
        model.put("details", ResultTables.details(findings));
        model.put("json", ResultsJson.text(findings));
        model.put("styles", chartLibrary("uPlot.min.css") + own("report.css"));
        model.put("scripts", chartLibrary("uPlot.iife.min.js") + own("charts.js"));
        return Mustache.compiler()
                .withLoader(name -> new StringReader(own(name + ".mustache")))
                .compile(own("report.mustache"))
                .execute(model);
    }

    private static List<ScenarioSection> sections(Findings findings, boolean faults) {
        return findings.scenarios().stream()
                .filter(scenario -> scenario.isFault() == faults)
                .map(it -> new ScenarioSection(
                        it.label(), ScenarioDescriptions.title(it), ScenarioDescriptions.describe(it, findings.plan())))
                .toList();
    }

    private static List<FaultRow> faultRows(Findings findings) {
        return findings.variants().stream()
                .map(variant -> new FaultRow(
                        variant.label(),
                        findings.faults().stream()
                                .map(fault -> findings.of(variant, fault)
                                        .map(HtmlReport::cell)
                                        .orElse(new Cell(
                                                ScenarioDescriptions.title(fault),
                                                "absent",
                                                Formats.absent(variant, fault),
                                                "")))
                                .toList()))
                .toList();
    }

    private static Cell cell(ScenarioResult.Measured result) {
        String head = ScenarioDescriptions.title(result.scenario());
        Measurement figures = result.figures();
        if (figures.missed() > 0) {
            return new Cell(head, "bad", Formats.missed(figures) + " missed", "");
        }
        String detail = "max " + Formats.late(figures, Lateness::max);
        Double swept = figures.firedBy().get(FiredBy.SWEEP.name());
        return new Cell(
                head,
                result.brokenPromises().isEmpty() ? "good" : "bad",
                "none missed",
                swept == null ? detail : detail + ", sweep " + Formats.percent(swept));
    }

    private static String own(String file) throws IOException {
        return new ClassPathResource(file, HtmlReport.class).getContentAsString(UTF_8);
    }

    private static String chartLibrary(String file) throws IOException {
        return new PathMatchingResourcePatternResolver()
                .getResources("classpath*:META-INF/resources/webjars/uplot/*/dist/" + file)[0].getContentAsString(
                        UTF_8);
    }
}

package io.ordertimeout.compare.report;

import io.ordertimeout.compare.measure.Lateness;
import io.ordertimeout.compare.measure.Measurement;
import io.ordertimeout.compare.run.ComparisonPlan;
import io.ordertimeout.compare.run.ScenarioResult;
import io.ordertimeout.compare.textbook.TextbookForm;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The findings for programs, the page's charts among them. */
final class ResultsJson {
    private static final JsonMapper JSON = JsonMapper.shared();

    private ResultsJson() {}

    private static ObjectNode of(Findings findings) {
        ObjectNode root = JSON.createObjectNode();
        root.putPOJO("recommendation", Recommendation.of(findings));
        root.putPOJO("setup", findings.setup());
        root.putPOJO("plan", findings.plan());
        root.put("textbookScanIntervalMs", TextbookForm.SCAN_INTERVAL.toMillis());
        ArrayNode results = root.putArray("results");
        findings.results().forEach(result -> fill(results.addObject(), result, findings.plan()));
        return root;
    }

    private static void fill(ObjectNode row, ScenarioResult result, ComparisonPlan plan) {
        row.put("variant", result.variant().label())
                .put("scenario", result.scenario().label())
                .put("production", result.variant().isBackend())
                .put("kind", result.variant().kind().name().toLowerCase(Locale.ROOT));
        Lateness lateness = null;
        if (result instanceof ScenarioResult.Measured measured) {
            Measurement figures = measured.figures();
            lateness = figures.lateness();
            row.put("status", "run")
                    .setAll((ObjectNode) JSON.valueToTree(figures))
                    .setAll((ObjectNode) JSON.valueToTree(measured.cost()))
                    .put("waitMs", plan.waitIn(result.scenario()).toMillis())
                    .put("downMs", measured.down().toMillis())
                    .remove("lateness");
            if (result.scenario().isFault()) {
                row.put("faultAtMs", plan.faultBegins(result.scenario()).toMillis());
            }
        } else {
            row.put("status", Formats.absent(result.variant(), result.scenario()));
            if (result instanceof ScenarioResult.NotRun notRun) {
                row.put("reason", notRun.reason());
            }
            List.of("due", "missed", "early", "duplicates", "perSecond").forEach(row::putNull);
        }
        if (lateness == null) {
            row.putObject("latenessMs").putNull("p50").putNull("p99").putNull("max");
        } else {
            row.putPOJO("latenessMs", lateness);
        }
        row.putPOJO("brokenPromises", result.brokenPromises());
    }

    static String text(Findings findings) {
        return JSON.writerWithDefaultPrettyPrinter().writeValueAsString(of(findings)) + "\n";
    }
}

package io.ordertimeout.compare.report;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Gives the findings in each of their forms. */
public final class Report {
    private Report() {}

    public static void print(Findings findings, PrintWriter out) {
        out.println(summary(findings));
    }

    /** Returns the page. */
    public static Path write(Findings findings, Path folder) throws IOException {
        Files.writeString(folder.resolve("results.json"), ResultsJson.text(findings));
        Files.writeString(folder.resolve("summary.md"), summary(findings));
        return Files.writeString(folder.resolve("report.html"), HtmlReport.html(findings));
    }

    /** Markdown that also reads well in a terminal, and is short enough to leave the recommendation on the screen. */
    private static String summary(Findings findings) {
        Recommendation recommendation = Recommendation.of(findings);
        RunEnvironment setup = findings.setup();
        Stream<String> reasons = Stream.of(recommendation.reasons(), findings.brokenPromises(), findings.caveats())
                .flatMap(List::stream);
        Stream<String> method = Stream.concat(
                findings.scenarios().stream()
                        .map(it -> it.label() + ": " + ScenarioDescriptions.describe(it, findings.plan())),
                Stream.of(
                        "Machine: %s. %s.".formatted(setup.machine(), setup.java()),
                        "Servers: %s. %s.".formatted(setup.database(), setup.redis())));
        return String.join(
                "\n",
                recommendation.headline()
                        + (recommendation.setting() == null ? "" : " Set `" + recommendation.setting() + "`.")
                        + "\n",
                bullets(reasons),
                ResultTables.summary(findings).markdown(),
                bullets(method));
    }

    private static String bullets(Stream<String> lines) {
        return lines.map(line -> "- " + line + "\n").collect(joining());
    }
}

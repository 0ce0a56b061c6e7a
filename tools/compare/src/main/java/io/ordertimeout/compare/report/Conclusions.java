package io.ordertimeout.compare.report;

import static io.ordertimeout.compare.report.Formats.late;
import static io.ordertimeout.compare.report.Formats.number;
import static java.util.stream.Collectors.joining;

import io.ordertimeout.compare.measure.Lateness;
import io.ordertimeout.compare.run.Scenario;
import io.ordertimeout.compare.run.ScenarioResult.Measured;
import io.ordertimeout.compare.variant.Variant.Kind;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The trade-offs in plain words. Every ranking and figure comes from the results; a point without any is left out. */
final class Conclusions {
    record Point(String topic, String text) {}

    private final Findings findings;
    /** The backends and the cron that ran under steady load, the most precise first. */
    private final List<Measured> steady;

    private Conclusions(Findings findings) {
        this.findings = findings;
        this.steady = findings.in(Scenario.STEADY).stream()
                .filter(it -> it.variant().kind() != Kind.TEXTBOOK)
                .sorted(Comparator.comparingLong(Measured::p99))
                .toList();
    }

    static List<Point> of(Findings findings) {
        Conclusions conclusions = new Conclusions(findings);
        return Stream.of(
                        new Point("Precision", conclusions.precision()),
                        new Point("Burst", conclusions.burst()),
                        new Point("Lost orders", conclusions.losses()),
                        new Point("Cost", conclusions.cost()))
                .filter(point -> !point.text().isEmpty())
                .toList();
    }

    private String precision() {
        Function<Measured, String> p99 = it -> late(it.figures(), Lateness::p99) + on(it);
        List<Measured> textbooks = textbooks(true, findings.in(Scenario.STEADY)).stream()
                .filter(it -> it.figures().missed() == 0)
                .toList();
        return sentence("Under steady load, 99% of the cancellations were in the shop's table within ", steady, p99)
                + sentence("Of the textbook forms that missed none, the p99 was ", textbooks, p99);
    }

    private String burst() {
        List<Measured> fastestFirst = findings.in(Scenario.BURST).stream()
                .sorted(Comparator.comparingDouble(it -> -it.figures().perSecond()))
                .toList();
        Function<Measured, String> rate = it -> number(it.figures().perSecond()) + " a second" + on(it);
        return sentence("In batches, the burst drained at ", textbooks(false, fastestFirst), rate)
                + sentence("With a transaction for each order, it drained at ", textbooks(true, fastestFirst), rate);
    }

    private String losses() {
        String losses = findings.variants().stream()
                .map(variant -> sentence(
                        variant.label() + " missed ",
                        findings.of(variant).stream()
                                .filter(it -> it.figures().missed() > 0)
                                .toList(),
                        it -> Formats.missed(it.figures()) + " in "
                                + it.scenario().label()))
                .collect(joining());
        boolean anyRan = findings.results().stream().anyMatch(Measured.class::isInstance);
        return anyRan ? losses + (losses.isEmpty() ? "No variant missed any." : "No other order was missed.") : "";
    }

    private String cost() {
        List<Measured> inRedis = steady.stream()
                .filter(it -> it.variant().needsRedis() && it.cost().redisMb() != null)
                .toList();
        return sentence(
                        "With nothing due, the SQL statements each second were ",
                        steady,
                        it -> number(it.cost().idleSqlPerSecond()) + on(it))
                + sentence("The heap held ", steady, it -> number(it.cost().heapMb()) + " MB" + on(it))
                + sentence(
                        "In Redis, the backlog took ",
                        inRedis,
                        it -> number(it.cost().redisMb()) + " MB");
    }

    private static String on(Measured result) {
        return " on " + result.variant().label();
    }

    private static List<Measured> textbooks(boolean wanted, List<Measured> results) {
        return results.stream()
                .filter(it -> (it.variant().kind() == Kind.TEXTBOOK) == wanted)
                .toList();
    }

    private static String sentence(String opening, List<Measured> results, Function<Measured, String> clause) {
        return results.isEmpty() ? "" : results.stream().map(clause).collect(joining(", ", opening, ". "));
    }
}

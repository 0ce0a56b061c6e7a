package io.ordertimeout.compare.report;

import io.ordertimeout.compare.run.ComparisonPlan;
import io.ordertimeout.compare.run.Scenario;
import io.ordertimeout.compare.run.ScenarioResult;
import io.ordertimeout.compare.variant.Variant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** All that one comparison found, and under what conditions. */
public record Findings(ComparisonPlan plan, RunEnvironment setup, List<ScenarioResult> results) {
    /** Each names its variant and scenario. */
    public List<String> brokenPromises() {
        return results.stream()
                .flatMap(result -> result.brokenPromises().stream()
                        .map(promise -> "%s, in %s, broke the promise of %s"
                                .formatted(
                                        result.variant().label(),
                                        result.scenario().label(),
                                        promise)))
                .toList();
    }

    /** Why rows were not run, and which ones are not like for like. */
    List<String> caveats() {
        Stream<String> notRun = results.stream()
                .filter(ScenarioResult.NotRun.class::isInstance)
                .map(result -> "Not run: " + ((ScenarioResult.NotRun) result).reason() + ".")
                .distinct();
        long payments = plan.orders(Scenario.STEADY).stream()
                .filter(order -> order.payAt() != null)
                .count();
        Stream<String> overloaded = in(Scenario.STEADY).stream()
                .filter(result -> result.figures().paid() < payments)
                .map(result ->
                        "%s could not keep up with --rate here: %d of %d payments came too late, and count as due."
                                .formatted(
                                        result.variant().label(),
                                        payments - result.figures().paid(),
                                        payments));
        return Stream.concat(notRun, overloaded).toList();
    }

    List<Variant> variants() {
        return results.stream().map(ScenarioResult::variant).distinct().toList();
    }

    List<Scenario> scenarios() {
        return results.stream().map(ScenarioResult::scenario).distinct().toList();
    }

    List<Scenario> faults() {
        return scenarios().stream().filter(Scenario::isFault).toList();
    }

    List<ScenarioResult.Measured> in(Scenario scenario) {
        return results.stream()
                .filter(result -> result.scenario() == scenario && result instanceof ScenarioResult.Measured)
                .map(ScenarioResult.Measured.class::cast)
                .toList();
    }

    /** Empty unless an order was cancelled, so that there is a lateness and a rate. */
    Optional<ScenarioResult.Measured> timed(Variant variant, Scenario scenario) {
        return of(variant, scenario).filter(result -> result.figures().lateness() != null);
    }

    /** All that was measured of one variant. */
    List<ScenarioResult.Measured> of(Variant variant) {
        return scenarios().stream()
                .flatMap(scenario -> of(variant, scenario).stream())
                .toList();
    }

    Optional<ScenarioResult.Measured> of(Variant variant, Scenario scenario) {
        return in(scenario).stream()
                .filter(result -> result.variant().equals(variant))
                .findFirst();
    }
}

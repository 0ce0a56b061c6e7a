package io.ordertimeout.compare.report;

import static io.ordertimeout.compare.report.Formats.count;
import static io.ordertimeout.compare.report.Formats.time;

import io.ordertimeout.compare.run.ComparisonPlan;
import io.ordertimeout.compare.run.Scenario;

/** The scenarios in words, with the sizes that were used. */
final class ScenarioDescriptions {
    private ScenarioDescriptions() {}

    static String title(Scenario scenario) {
        return switch (scenario) {
            case STEADY -> "Steady load";
            case BURST -> "Burst";
            case RESTART -> "Restart after kill -9";
            case REDIS_CUT -> "Redis cut off";
            case REDIS_LOSS -> "Redis loses its keys";
        };
    }

    static String describe(Scenario scenario, ComparisonPlan plan) {
        String falling = "%d orders a second fall due for %s; after %s "
                .formatted(ComparisonPlan.FAULT_RATE, time(plan.duration()), time(plan.faultBegins(scenario)));
        String what = switch (scenario) {
            case STEADY ->
                "%s orders a second arrive for %s with a timeout of %s, and %s are paid, while %s others wait"
                        .formatted(
                                count(plan.rate()),
                                time(plan.duration()),
                                time(ComparisonPlan.TIMEOUT),
                                Formats.percent(plan.paidShare()),
                                count(plan.backlog()));
            case BURST -> count(plan.burst()) + " orders fall due in the same millisecond";
            case RESTART ->
                falling + "the variant's JVM gets kill -9, and " + time(plan.faultLasts())
                        + " later it starts on the same data in another JVM";
            case REDIS_CUT ->
                falling + "all connections to Redis are closed, and refused for " + time(plan.faultLasts());
            case REDIS_LOSS -> falling + "all the variant's keys are deleted";
        };
        return what + ". Missed is still open " + time(plan.waitIn(scenario)) + " after the last deadline.";
    }
}

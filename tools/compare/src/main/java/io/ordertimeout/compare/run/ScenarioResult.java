package io.ordertimeout.compare.run;

import io.ordertimeout.compare.measure.Lateness;
import io.ordertimeout.compare.measure.Measurement;
import io.ordertimeout.compare.variant.Variant;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** One variant in one scenario. */
public sealed interface ScenarioResult {
    Variant variant();

    Scenario scenario();

    /** Empty unless the variant is a backend: the others promise nothing. */
    default List<String> brokenPromises() {
        return List.of();
    }

    /** The reason says how to get the figures. */
    record NotRun(Variant variant, Scenario scenario, String reason) implements ScenarioResult {}

    /** The scenario cannot affect the variant. */
    record NotApplicable(Variant variant, Scenario scenario) implements ScenarioResult {}

    /** {@code down} is how long no instance was running. */
    record Measured(Variant variant, Scenario scenario, Measurement figures, Cost cost, Duration down)
            implements ScenarioResult {
        private static final Duration PROMISED = Duration.ofSeconds(2);

        /** In milliseconds, for ranking: the worst possible if nothing was cancelled. */
        public long p99() {
            Lateness lateness = figures.lateness();
            return lateness == null ? Long.MAX_VALUE : lateness.p99();
        }

        @Override
        public List<String> brokenPromises() {
            List<String> broken = new ArrayList<>();
            if (figures.duplicates() > 0) {
                broken.add("one ending: " + figures.duplicates() + " ended twice");
            }
            if (figures.early() > 0) {
                broken.add("never early: " + figures.early() + " cancelled before the deadline");
            }
            if (figures.missed() > 0) {
                broken.add("never forgotten: " + figures.missed() + " still open");
            }
            Lateness lateness = figures.lateness();
            Duration leased = scenario == Scenario.RESTART ? ComparisonPlan.TAKEOVER_ALLOWANCE : Duration.ZERO;
            long allowed = PROMISED.plus(down).plus(leased).toMillis();
            if (scenario != Scenario.BURST && lateness != null && lateness.max() > allowed) {
                broken.add("never forgotten: one was " + lateness.max() + " ms late, with " + allowed + " allowed");
            }
            return variant.isBackend() ? broken : List.of();
        }
    }
}

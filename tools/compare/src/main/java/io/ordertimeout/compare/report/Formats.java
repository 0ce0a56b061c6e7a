package io.ordertimeout.compare.report;

import io.ordertimeout.compare.measure.Lateness;
import io.ordertimeout.compare.measure.Measurement;
import io.ordertimeout.compare.run.Scenario;
import io.ordertimeout.compare.variant.Variant;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Numbers as people read them, the same in every locale. */
final class Formats {
    static final String NONE = "-";
    static final String NOT_RUN = "not run";
    static final String NOT_APPLICABLE = "n/a";

    private Formats() {}

    /** For a cell that has no figure. */
    static String absent(Variant variant, Scenario scenario) {
        return scenario.appliesTo(variant) ? NOT_RUN : NOT_APPLICABLE;
    }

    /** Fewer decimals as it grows. */
    static String number(@Nullable Double value) {
        if (value == null) {
            return NONE;
        }
        if (value < 0.005 || value >= 10) {
            return count(Math.round(value));
        }
        return String.format(Locale.ROOT, value < 1 ? "%.2f" : "%.1f", value);
    }

    static String count(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    static String time(Duration time) {
        long millis = time.toMillis();
        return millis < 1_000
                ? millis + " ms"
                : String.format(Locale.ROOT, "%.1f s", millis / 1_000.0).replace(".0 ", " ");
    }

    static String late(Measurement figures, ToLongFunction<Lateness> which) {
        Lateness lateness = figures.lateness();
        return lateness == null ? NONE : time(Duration.ofMillis(which.applyAsLong(lateness)));
    }

    static String missed(Measurement figures) {
        return count(figures.missed()) + " of " + count(figures.due());
    }

    static String percent(double share) {
        return share > 0 && share < 0.005 ? "<1%" : Math.round(share * 100) + "%";
    }

    static String firedBy(Measurement figures) {
        return figures.firedBy().entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .map(path -> path.getKey() + " " + percent(path.getValue()))
                .collect(Collectors.joining(", "));
    }
}

package io.ordertimeout.compare.report;

import io.ordertimeout.compare.run.Scenario;
import io.ordertimeout.compare.run.ScenarioResult.Measured;
import io.ordertimeout.compare.variant.Variant;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a variant did against the recommended one. Each part is empty unless both were measured.
 *
 * @param laterMillis at p99 under steady load; negative if it was sooner
 * @param burstRatio its rate in the burst, over the recommended one's
 */
record Gap(Optional<Long> laterMillis, Optional<Double> burstRatio) {
    static Gap between(Variant other, Variant chosen, Findings findings) {
        return new Gap(
                inBoth(other, chosen, Scenario.STEADY, findings, (its, ours) -> its.p99() - ours.p99()),
                inBoth(
                        other,
                        chosen,
                        Scenario.BURST,
                        findings,
                        (its, ours) ->
                                its.figures().perSecond() / ours.figures().perSecond()));
    }

    boolean isMeasured() {
        return laterMillis.isPresent() || burstRatio.isPresent();
    }

    boolean isNowhereBehind() {
        return isMeasured() && laterMillis.orElse(0L) <= 0 && burstRatio.orElse(1.0) >= 1;
    }

    /** The rest of a sentence that begins with the variant's name. */
    String describe() {
        return Stream.of(
                        laterMillis.map(Gap::lateness),
                        burstRatio.map(
                                ratio -> String.format(Locale.ROOT, "drained the burst at %.2f times the rate", ratio)))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(" and "));
    }

    private static String lateness(long millis) {
        return millis == 0
                ? "had the same p99"
                : "was %s %s at p99"
                        .formatted(Formats.time(Duration.ofMillis(Math.abs(millis))), millis > 0 ? "later" : "sooner");
    }

    private static <R> Optional<R> inBoth(
            Variant other,
            Variant chosen,
            Scenario scenario,
            Findings findings,
            BiFunction<Measured, Measured, R> gap) {
        return findings.timed(other, scenario)
                .flatMap(its -> findings.timed(chosen, scenario).map(ours -> gap.apply(its, ours)));
    }
}

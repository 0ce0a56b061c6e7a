package io.ordertimeout.compare.report;

import static io.ordertimeout.compare.run.Scenario.BURST;
import static io.ordertimeout.compare.run.Scenario.STEADY;
import static java.util.stream.Collectors.joining;

import io.ordertimeout.compare.measure.Lateness;
import io.ordertimeout.compare.run.ScenarioResult.Measured;
import io.ordertimeout.compare.variant.BatchedCron;
import io.ordertimeout.compare.variant.Variant;
import io.ordertimeout.compare.variant.Variant.Kind;
import io.ordertimeout.spring.settings.Backend;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Of the backends that kept their promises, keeps the default unless another that needs no Redis was clearly more
 * punctual. It gives the measured gap to each alternative.
 */
final class Recommender {
    private static final String PROMISES = "the promises (no order cancelled early, twice, too late or never)";

    /** A short run's percentiles move by a few milliseconds and by tens of percent, so less than this is noise. */
    private static final long MARGIN_MILLIS = 10;

    private static final long MARGIN_FACTOR = 2;

    private final Findings findings;

    Recommender(Findings findings) {
        this.findings = findings;
    }

    Recommendation recommend() {
        List<Variant> timed = measured(Kind.BACKEND)
                .filter(it -> findings.timed(it, STEADY).isPresent()
                        || findings.timed(it, BURST).isPresent())
                .toList();
        List<Variant> ranked = timed.stream()
                .filter(this::keptPromises)
                .sorted(Comparator.comparing(Variant::needsRedis)
                        .thenComparingLong(it ->
                                findings.timed(it, STEADY).map(Measured::p99).orElse(Long.MAX_VALUE))
                        .thenComparingDouble(it -> -findings.timed(it, BURST)
                                .map(burst -> burst.figures().perSecond())
                                .orElse(0.0)))
                .toList();
        if (ranked.isEmpty()) {
            return new Recommendation(
                    timed.isEmpty()
                            ? "No recommendation: no backend was timed under steady load or in the burst."
                            : "No recommendation: no backend that was timed kept its promises.",
                    null,
                    Stream.of(promises(), textbooks()).flatMap(Optional::stream).toList());
        }
        Variant chosen = choose(ranked);
        Optional<Variant> cron = measured(Kind.CRON).findFirst();
        List<String> reasons = new ArrayList<>(List.of(figures(chosen)));
        cron.flatMap(it -> cron(it, chosen)).ifPresent(reasons::add);
        ranked.stream()
                .filter(other -> !other.equals(chosen))
                .forEach(other -> alternative(other, chosen).ifPresent(reasons::add));
        promises().ifPresent(reasons::add);
        textbooks().ifPresent(reasons::add);
        boolean cronIsEnough = cron.filter(it ->
                        missed(it) == 0 && Gap.between(it, chosen, findings).isNowhereBehind())
                .isPresent();
        String opening = cronIsEnough ? "If you only cancel orders, a batched cron is enough. For more, use" : "Use";
        return new Recommendation(
                "%s the %s backend.".formatted(opening, chosen.label()), setting(chosen), List.copyOf(reasons));
    }

    private Variant choose(List<Variant> ranked) {
        Variant usual = Variant.named(Backend.DELAY_QUEUE.label());
        if (!ranked.contains(usual)) {
            return ranked.get(0);
        }
        return ranked.stream()
                .filter(it -> !it.needsRedis() && isClearlySooner(it, usual))
                .findFirst()
                .orElse(usual);
    }

    private boolean isClearlySooner(Variant other, Variant usual) {
        return steadyLateness(other)
                .flatMap(its -> steadyLateness(usual)
                        .map(usuals ->
                                beatsByMargin(its.p50(), usuals.p50()) && beatsByMargin(its.p99(), usuals.p99())))
                .orElse(false);
    }

    private Optional<Lateness> steadyLateness(Variant variant) {
        return findings.timed(variant, STEADY).map(it -> it.figures().lateness());
    }

    private static boolean beatsByMargin(long millis, long rivalMillis) {
        return millis * MARGIN_FACTOR <= rivalMillis && millis + MARGIN_MILLIS <= rivalMillis;
    }

    private String figures(Variant chosen) {
        Optional<String> steady = findings.timed(chosen, STEADY)
                .map(it -> "had 99% of the cancellations in the shop's table within "
                        + Formats.late(it.figures(), Lateness::p99) + " of the deadline (p99)");
        Optional<String> burst = findings.timed(chosen, BURST)
                .map(it -> "drained the burst at " + Formats.number(it.figures().perSecond()) + " orders a second");
        return Stream.of(steady, burst).flatMap(Optional::stream).collect(joining(", and ", chosen.label() + " ", "."))
                + (chosen.needsRedis() ? " It needs a Redis." : " It needs no server but the database.");
    }

    private Optional<String> cron(Variant cron, Variant chosen) {
        String verdict = missed(cron) > 0
                ? "It missed " + Formats.count(missed(cron)) + " orders."
                : "It missed none. It will do if those figures suit you, and you need no refunds for late payments,"
                        + " gateway check or retries.";
        return gap(cron, chosen)
                .map(gap -> "%s, a hand-written scan of the shop's table every %s, %s. %s"
                        .formatted(cron.label(), Formats.time(BatchedCron.INTERVAL), gap, verdict));
    }

    private Optional<String> alternative(Variant other, Variant chosen) {
        return gap(other, chosen)
                .map(gap -> "%s %s%s.".formatted(other.label(), gap, other.needsRedis() ? ", and needs a Redis" : ""));
    }

    private Optional<String> promises() {
        List<Variant> backends = measured(Kind.BACKEND).toList();
        String broke = backends.stream()
                .filter(it -> !keptPromises(it))
                .map(Variant::label)
                .collect(joining(", "));
        return Optional.of(
                        broke.isEmpty()
                                ? "Every backend that ran kept " + PROMISES + "."
                                : "Left out for breaking one of " + PROMISES + ": " + broke + ".")
                .filter(sentence -> !backends.isEmpty());
    }

    private Optional<String> textbooks() {
        String losses = measured(Kind.TEXTBOOK)
                .map(it -> it.label() + " " + Formats.count(missed(it)))
                .collect(joining(", "));
        return Optional.of("The textbook forms are the strategies as tutorials give them. Orders that they missed: "
                        + losses + ".")
                .filter(sentence -> !losses.isEmpty());
    }

    private Optional<String> gap(Variant other, Variant chosen) {
        return Optional.of(Gap.between(other, chosen, findings))
                .filter(Gap::isMeasured)
                .map(Gap::describe);
    }

    private Stream<Variant> measured(Kind kind) {
        return findings.variants().stream()
                .filter(it -> it.kind() == kind && !findings.of(it).isEmpty());
    }

    private boolean keptPromises(Variant variant) {
        return findings.of(variant).stream().allMatch(it -> it.brokenPromises().isEmpty());
    }

    private int missed(Variant variant) {
        return findings.of(variant).stream()
                .mapToInt(it -> it.figures().missed())
                .sum();
    }

    private static String setting(Variant backend) {
        return "order-timeout.backend=" + backend.label();
    }
}

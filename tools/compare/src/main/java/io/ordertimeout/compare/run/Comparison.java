package io.ordertimeout.compare.run;

import io.ordertimeout.compare.measure.LeadTooShortException;
import io.ordertimeout.compare.servers.ScratchRedisFactory;
import io.ordertimeout.compare.variant.Variant;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Puts every variant through every scenario: alone where speed is measured, side by side in a fault. */
public final class Comparison {
    /** Is told what is about to run, and how many of all the steps are done. */
    @FunctionalInterface
    public interface Progress {
        void next(String step, int done, int steps);
    }

    /** A lead is the time allowed for placing orders before a run starts. */
    private static final Duration LEAST_LEAD = Duration.ofMillis(700);

    private static final Duration LEAD_FOR_EACH = Duration.ofNanos(100_000);
    private static final Duration LEAD_IN_NEW_JVM = Duration.ofSeconds(3);
    private static final int TRIES = 4;

    private record Round(Scenario scenario, List<Variant> variants) {
        String label() {
            return scenario.label()
                    + (scenario.isFault() ? "" : ": " + variants.get(0).label());
        }
    }

    private final ComparisonPlan plan;
    private final VariantLauncher launcher;

    public Comparison(ComparisonPlan plan, VariantLauncher launcher) {
        this.plan = plan;
        this.launcher = launcher;
    }

    /** Returns a result for each scenario and variant, in the order given. */
    public List<ScenarioResult> run(List<Variant> variants, List<Scenario> scenarios, Progress progress) {
        List<ScenarioResult> results = new ArrayList<>();
        List<Round> rounds = new ArrayList<>();
        for (Scenario scenario : scenarios) {
            List<Variant> runnable = new ArrayList<>();
            for (Variant variant : variants) {
                if (!scenario.appliesTo(variant)) {
                    results.add(new ScenarioResult.NotApplicable(variant, scenario));
                    continue;
                }
                whyNot(variant, scenario)
                        .ifPresentOrElse(
                                reason -> results.add(new ScenarioResult.NotRun(variant, scenario, reason)),
                                () -> runnable.add(variant));
            }
            if (!scenario.isFault()) {
                runnable.forEach(variant -> rounds.add(new Round(scenario, List.of(variant))));
            } else if (!runnable.isEmpty()) {
                rounds.add(new Round(scenario, runnable));
            }
        }

        progress.next("warming up", 0, rounds.size() + 1);
        warmUp(rounds);
        for (int i = 0; i < rounds.size(); i++) {
            progress.next(rounds.get(i).label(), i + 1, rounds.size() + 1);
            results.addAll(run(rounds.get(i)));
        }
        progress.next("done", rounds.size() + 1, rounds.size() + 1);
        results.sort(Comparator.<ScenarioResult>comparingInt(result -> scenarios.indexOf(result.scenario()))
                .thenComparingInt(result -> variants.indexOf(result.variant())));
        return results;
    }

    private Optional<String> whyNot(Variant variant, Scenario scenario) {
        ScratchRedisFactory redisFactory = launcher.redisFactory();
        if (scenario == Scenario.REDIS_CUT) {
            return redisFactory.whyNotCuttable();
        }
        return variant.needsRedis() ? redisFactory.whyUnavailable() : Optional.empty();
    }

    /** All variants run before any is timed, or the later ones would find the code that they share already compiled. */
    private void warmUp(List<Round> rounds) {
        List<Variant> timed = rounds.stream()
                .filter(round -> !round.scenario().isFault())
                .flatMap(round -> round.variants().stream())
                .distinct()
                .toList();
        launcher.sideBySide(timed, Scenario.STEADY, running -> running.warmUp(plan));
    }

    /** Starts afresh, with more time, if a machine is too slow to place the orders ahead of their deadline. */
    private List<ScenarioResult.Measured> run(Round round) {
        Duration lead = switch (round.scenario()) {
            case BURST -> LEAST_LEAD.plus(LEAD_FOR_EACH.multipliedBy(plan.burst()));
            case RESTART -> LEAD_IN_NEW_JVM;
            case STEADY, REDIS_CUT, REDIS_LOSS -> LEAST_LEAD;
        };
        for (int tries = 1; ; tries++) {
            Duration allowed = lead;
            try {
                return launcher.sideBySide(
                        round.variants(), round.scenario(), running -> running.run(round.scenario(), plan, allowed));
            } catch (LeadTooShortException e) {
                if (tries == TRIES) {
                    throw e;
                }
                lead = e.needed().multipliedBy(2);
            }
        }
    }
}

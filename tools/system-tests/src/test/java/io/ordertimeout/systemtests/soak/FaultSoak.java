package io.ordertimeout.systemtests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The long fault run, held to the promised 2 s. */
class FaultSoak {
    private static final long SEED = Long.getLong("soak.seed");
    private static final int ORDERS = Integer.getInteger("soak.orders");
    private static final int FAULTS = Integer.getInteger("soak.faults");
    private static final Duration LENGTH = Duration.ofSeconds(Long.getLong("soak.seconds"));
    /** One fault of each kind excuses most of a minute, whatever the length, so a shorter run cannot judge half its rows. */
    private static final Duration LONG_RUN = Duration.ofMinutes(2);
    /** Two shared cores fell behind at 50, and a queue of payment checks excuses the orders in it. */
    private static final int MOST_CHECKS_A_SECOND = 30;

    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_SLOW_TEST)
    void withTheSameSettings(DatabaseProduct product) throws IOException {
        keepsEveryRule(new RunPlan(product, false, SEED, ORDERS, FAULTS, LENGTH));
    }

    /**
     * Half as long, and with far fewer orders, since each costs a call to the shop. Its faults are further apart, since each
     * excuses more: a lease outlasts it, and fewer instances can do the work.
     */
    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_SLOW_TEST)
    void withARollout(DatabaseProduct product) throws IOException {
        Duration length = LENGTH.dividedBy(2);
        int orders = (int) Math.min(ORDERS / 10, MOST_CHECKS_A_SECOND * length.toSeconds());
        int faults = Math.max(FAULTS / 5, Fault.recurring().size());
        keepsEveryRule(new RunPlan(product, true, SEED, orders, faults, length));
    }

    private static void keepsEveryRule(RunPlan plan) throws IOException {
        History history = FaultRun.of(plan);
        StageTimer stages = new StageTimer();
        HistoryChecker checker = new HistoryChecker(history, Duration.ofSeconds(2));
        stages.ended("Checking");

        String name = plan.database() + (plan.rollout() ? "-rollout" : "") + ".log";
        Files.write(
                Path.of("target/soak-faults-" + name),
                Stream.concat(history.outages().stream(), history.pauses().stream())
                        .map(Object::toString)
                        .toList());
        Files.write(
                Path.of("target/soak-breaches-" + name),
                checker.breaches().values().stream().flatMap(List::stream).toList());
        Files.writeString(
                Path.of("target/soak-faults.md"),
                RunReport.of(history, checker) + "\n",
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
        assertThat(checker.breaches().keySet()).as("broken rules").isEmpty();
        if (plan.length().compareTo(LONG_RUN) >= 0) {
            assertThat(checker.shareWithNoException())
                    .as("the share of due rows with no exception; for more, give fewer --faults or more --seconds")
                    .isGreaterThanOrEqualTo(0.5);
        }
    }
}

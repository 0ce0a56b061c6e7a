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

    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_SLOW_TEST)
    void withTheSameSettings(DatabaseProduct product) throws IOException {
        keepsEveryRule(new RunPlan(product, false, SEED, ORDERS, FAULTS, LENGTH));
    }

    /** Half as long, and at a fifth of the rate, since each order costs a call to the shop. */
    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_SLOW_TEST)
    void withARollout(DatabaseProduct product) throws IOException {
        keepsEveryRule(new RunPlan(product, true, SEED, ORDERS / 10, FAULTS / 2, LENGTH.dividedBy(2)));
    }

    private static void keepsEveryRule(RunPlan plan) throws IOException {
        History history = FaultRun.of(plan);
        HistoryChecker checker = new HistoryChecker(history, Duration.ofSeconds(2));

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
    }
}

package io.ordertimeout.compare.run;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ComparisonPlanTest {
    @ParameterizedTest
    @EnumSource(names = {"RESTART", "REDIS_CUT", "REDIS_LOSS"})
    void theSeedChoosesTheMomentOfAFaultAndOrdersStillFallDueAfterIt(Scenario fault) {
        List<Duration> moments = LongStream.range(0, 50)
                .mapToObj(seed -> plan(seed).faultBegins(fault))
                .toList();

        assertThat(plan(7).faultBegins(fault)).isEqualTo(moments.get(7));
        assertThat(moments)
                .anyMatch(moment -> moment.compareTo(ofSeconds(1)) < 0)
                .anyMatch(moment -> moment.compareTo(ofSeconds(2)) > 0)
                .allSatisfy(moment ->
                        assertThat(moment.plus(plan(0).faultLasts())).isBetween(ofMillis(2_500), ofMillis(4_500)));
    }

    private static ComparisonPlan plan(long seed) {
        return new ComparisonPlan(seed, 10, 0, 10, 0.5, ofSeconds(5), ofSeconds(4));
    }
}

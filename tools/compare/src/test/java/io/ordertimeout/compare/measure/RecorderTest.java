package io.ordertimeout.compare.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RecorderTest {
    private static final Instant DEADLINE = Instant.parse("2027-01-01T08:00:00Z");

    private final Recorder recorder = new Recorder();

    @Test
    void measuresFromDeadlineToCommit() {
        for (int n = 1; n <= 200; n++) {
            recorder.expect("A" + n, DEADLINE);
            recorder.cancelled("A" + n, n <= 150 ? "redis" : "sweep", DEADLINE.plusMillis(n));
        }

        Measurement figures = recorder.measurement(0);

        assertThat(figures.lateness())
                .extracting(Lateness::p50, Lateness::p99, Lateness::max)
                .containsExactly(100L, 198L, 200L);
        assertThat(figures.perSecond()).isEqualTo(1_000);
        assertThat(figures.firedBy()).isEqualTo(Map.of("redis", 0.75, "sweep", 0.25));
        assertThat(figures.early() + figures.duplicates()).isZero();
    }

    @Test
    void aMillisecondTooSoonIsEarlyAndSoIsAnyOfTheBacklog() {
        recorder.expect("soon", DEADLINE);
        recorder.expect("exact", DEADLINE);

        recorder.cancelled("soon", "redis", DEADLINE.minusMillis(1));
        recorder.cancelled("exact", "redis", DEADLINE);
        recorder.cancelled("waiting", "redis", DEADLINE);

        assertThat(recorder.measurement(0).early()).isEqualTo(2);
    }

    @Test
    void aSecondEndingOfEitherKindIsADuplicate() {
        recorder.expect("twice", DEADLINE);
        recorder.expect("paid", DEADLINE);

        recorder.cancelled("twice", "redis", DEADLINE);
        recorder.cancelled("twice", "sweep", DEADLINE);
        recorder.paid("paid");
        recorder.cancelled("paid", "redis", DEADLINE);

        assertThat(recorder.measurement(0))
                .extracting(Measurement::due, Measurement::paid, Measurement::duplicates)
                .containsExactly(1, 1, 2);
    }
}

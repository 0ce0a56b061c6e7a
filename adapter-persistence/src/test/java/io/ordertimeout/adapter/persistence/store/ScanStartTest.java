package io.ordertimeout.adapter.persistence.store;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ScanStartTest {
    private static final long MINUTE = 60_000;
    private static final long NOW = 100 * MINUTE;

    private final ScanStart start = new ScanStart();

    @Test
    void itBeginsAMinuteBackOrAtTheFirstRowThatIsLeftAndOnceAMinuteAtTheVeryStart() {
        assertThat(start.get(NOW)).isZero();
        start.advance(0, 5, NOW);
        assertThat(start.get(NOW + 1)).isEqualTo(5);
        start.advance(5, NOW + MINUTE, NOW + 1);
        assertThat(start.get(NOW + 2)).isEqualTo(NOW + 1 - MINUTE);

        assertThat(start.get(NOW + MINUTE)).isZero();
        start.advance(NOW + 1 - MINUTE, NOW + MINUTE, NOW + MINUTE);
        assertThat(start.get(NOW + MINUTE))
                .as("until a scan has really begun there")
                .isZero();
    }
}

package io.ordertimeout.application.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.application.delivery.Outbox.Claim;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FreshRowsTest {

    /** A handler's row with no lease would fall due before the older ones, whose leases are left to run out. */
    @ParameterizedTest
    @CsvSource({"1, true", "10, false"})
    void aBacklogIsRefusedOnlyWhereItsLeasesWouldHaveToBeGivenBack(int leaseSeconds, boolean hasRoom) {
        FreshRows fresh = new FreshRows(Duration.ofSeconds(leaseSeconds));

        for (int key = 0; key < 200; key++) {
            fresh.add(new Claim(OutboxRow.of("shop", key, 1, Instant.EPOCH), List.of()));
        }

        assertThat(fresh.hasRoom()).isEqualTo(hasRoom);
    }
}

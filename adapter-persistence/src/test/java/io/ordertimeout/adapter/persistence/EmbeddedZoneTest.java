package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** H2 takes the JVM's zone unless its URL names one. */
class EmbeddedZoneTest {
    @ParameterizedTest
    @ValueSource(strings = {"Asia/Shanghai", "America/St_Johns"})
    void theClockIsRightInAnyZone(String zone, @TempDir Path folder) {
        DatabaseSettings plain = DatabaseSettings.embedded(folder);
        DatabaseSettings zoned = new DatabaseSettings(
                plain.url() + ";TIME ZONE=" + zone,
                plain.username(),
                plain.password(),
                plain.tablePrefix(),
                plain.pool());

        try (SqlStores stores = TestDatabase.open(zoned)) {
            assertThat(stores.clock().instant()).isCloseTo(Instant.now(), within(1, ChronoUnit.MINUTES));
        }
    }
}

package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ordertimeout.adapter.persistence.standalone.CopyProgress;
import io.ordertimeout.adapter.persistence.standalone.DatabaseCopier;
import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("io.ordertimeout.adapter.persistence.testing.DatabaseProduct#underTest")
class CopyInUseTest {

    private static final CopyProgress UNSEEN = (table, rows, total) -> {};

    private final DatabaseSettings server;
    private DatabaseSettings file;

    CopyInUseTest(DatabaseProduct product) {
        server = product.shared().settings(product.shared().newSchema());
    }

    @BeforeEach
    void makeFile(@TempDir Path folder) {
        file = DatabaseSettings.embedded(folder);
        TestDatabase.open(file).close();
    }

    @Test
    @Tag("slow")
    void refusesASourceOrATargetWithAnIdleInstance() {
        try (SqlStores running = TestDatabase.open(server)) {
            assertThatThrownBy(() -> DatabaseCopier.copy(server, file, UNSEEN))
                    .hasMessageFindingMatch("The source, .*, is in use");
            assertThatThrownBy(() -> DatabaseCopier.copy(file, server, UNSEEN))
                    .hasMessageFindingMatch("The target, .*, is in use");
        }
    }

    @Test
    @Tag("slow")
    void waitsOutAnInstanceThatWasKilled() {
        TestDatabase.open(server).close();
        TestDatabase.sql(server).update("UPDATE order_timeout_instances SET stopped = FALSE, seen_at = seen_at - 7000");

        assertThat(DatabaseCopier.copy(server, file, UNSEEN)).containsEntry("feed", 1L);
    }

    @Test
    void noticesAHeartbeatThatIgnoresAJumpOfTheDatabasesClock() {
        TestDatabase.open(server).close();
        TestDatabase.sql(server)
                .update("UPDATE order_timeout_instances SET stopped = FALSE, seen_at = seen_at - 3600000");
        CopyProgress beats = (table, rows, total) ->
                TestDatabase.sql(server).update("UPDATE order_timeout_instances SET seen_at = seen_at + 1");

        assertThatThrownBy(() -> DatabaseCopier.copy(server, file, beats))
                .hasMessageContaining("An instance ran on the source");
    }

    @Test
    void failsIfAnInstanceRunsOnTheSourceMeanwhile() {
        TestDatabase.open(server).close();
        CopyProgress startsOne = (table, rows, total) -> {
            if (table.equals("timers")) {
                TestDatabase.open(server).close();
            }
        };

        assertThatThrownBy(() -> DatabaseCopier.copy(server, file, startsOne))
                .hasMessageContaining("An instance ran on the source");
    }
}

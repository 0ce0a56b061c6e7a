package io.ordertimeout.bootstrap.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.adapter.persistence.standalone.CopyProgress;
import io.ordertimeout.adapter.persistence.standalone.DatabaseCopier;
import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.adapter.persistence.testing.MariaDbServer;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.bootstrap.testing.Service;
import io.ordertimeout.domain.testing.SampleOrders;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class UnusedDataFolderIT {
    @Test
    void movingToAServerWithoutItsPendingOrdersIsNamedUntilTheyAreCopied() {
        DatabaseServer server = MariaDbServer.shared();
        String schema = server.newSchema();
        try (Service service = new Service()) {
            DatabaseSettings embedded = DatabaseSettings.embedded(service.home().resolve("data"));
            try (SqlStores stores = TestDatabase.open(embedded)) {
                stores.orders()
                        .addIfAbsent(
                                List.of(SampleOrders.placed("A1", stores.clock().instant(), Duration.ofHours(1))));
            }

            service.on(server, schema).start().process().stop();
            assertThat(service.process().log()).contains("holds pending orders", "copy --from=");

            DatabaseCopier.copy(embedded, server.settings(schema), mock(CopyProgress.class));
            assertThat(service.start().process().log()).doesNotContain("WARN");
            service.api().order("A1");
        }
    }
}

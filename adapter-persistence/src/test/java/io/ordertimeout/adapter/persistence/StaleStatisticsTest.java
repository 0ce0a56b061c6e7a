package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.persistence.dialect.Chunks;
import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.domain.testing.SampleOrders;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** PostgreSQL keeps a statement's plan until it next analyses the table, and a flash sale is quicker than that. */
class StaleStatisticsTest {
    private static final int BURST = 3_000;

    @Test
    void plansFromAQuietHourDoNotScanTheOrdersInABurst() {
        DatabaseServer server = DatabaseProduct.POSTGRESQL.shared();
        String schema = server.newSchema();
        try (SqlStores stores = TestDatabase.open(server.settings(schema))) {
            timeOut(stores, place(stores, "first", 3));
            server.execute(schema, "ANALYZE");
            IntStream.range(0, 200).forEach(n -> timeOut(stores, List.of("first0")));

            Chunks.of(place(stores, "burst", BURST), 100).forEach(ids -> timeOut(stores, ids));
        }

        // This waits until each session has reported its statistics.
        assertThat(server.rowsUpdated(schema)).isGreaterThan(BURST);
        assertThat(server.sql(schema)
                        .queryForObject(
                                "SELECT seq_tup_read FROM pg_stat_user_tables WHERE relname = 'order_timeout_orders'",
                                long.class))
                .isLessThan(BURST);
    }

    private static List<String> place(SqlStores stores, String prefix, int count) {
        List<String> ids = IntStream.range(0, count).mapToObj(n -> prefix + n).toList();
        stores.orders()
                .addIfAbsent(ids.stream()
                        .map(id -> SampleOrders.placed(id, stores.clock().instant(), Duration.ZERO))
                        .toList());
        return ids;
    }

    private static void timeOut(SqlStores stores, List<String> ids) {
        stores.orders().changeSkippingLocked(ids, StoreTest.TIME_OUT);
    }
}

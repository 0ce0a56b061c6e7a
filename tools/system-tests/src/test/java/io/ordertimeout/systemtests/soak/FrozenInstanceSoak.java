package io.ordertimeout.systemtests.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.systemtests.testing.Api;
import io.ordertimeout.systemtests.testing.Service;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** An instance freezes inside a transaction and never thaws. The database must take its locks away. */
class FrozenInstanceSoak {
    /** A table, since no view can hold up a write. */
    private static final String EVENTS = "order_timeout_event_batches";

    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_SLOW_TEST)
    void itsRowsAreTakenOverWithinAMinute(DatabaseProduct product) throws SQLException, IOException {
        DatabaseServer database = product.shared();
        String schema = database.newSchema();
        try (Service frozen = new Service().on(database, schema).start();
                Service other = new Service().on(database, schema)) {
            // It locks the due order, and then waits here to write the event.
            try (Connection connection = database.connect(schema);
                    Statement sql = connection.createStatement()) {
                connection.setAutoCommit(false);
                sql.execute(
                        "LOCK TABLE " + EVENTS + (product == DatabaseProduct.POSTGRESQL ? " IN SHARE MODE" : " READ"));
                frozen.api().place("locked", "200ms");
                await().atMost(Duration.ofMinutes(1)).until(() -> someoneWaitsToWriteAnEvent(database));
                frozen.process().freeze();
            }
            Instant frozenAt = Instant.now();
            Api api = other.start().api();

            api.place("free", "200ms");
            api.awaitStatus("free", "CANCELLED");
            assertThat(api.order("locked").get("status").asString()).isEqualTo("PENDING");
            Instant closedAt = Instant.parse(
                    api.awaitStatus("locked", "CANCELLED").get("closedAt").asString());
            assertThat(closedAt).isBefore(frozenAt.plusMillis(LatenessLimits.LOCK_MILLIS));

            frozen.process().thaw();
            await().atMost(Duration.ofMinutes(1))
                    .until(() ->
                            frozen.api().post("/v1/orders/locked/cancel", null).status() == 200);
            assertThat(frozen.api().events())
                    .extracting(event -> event.at("/data/id").asString())
                    .containsExactly("free", "locked");
            LimitsReport.add(
                    product,
                    "An order locked by a frozen instance was cancelled after %d s",
                    Duration.between(frozenAt, closedAt).toSeconds());
        }
    }

    private static boolean someoneWaitsToWriteAnEvent(DatabaseServer database) {
        String waiting = database.product() == DatabaseProduct.POSTGRESQL
                ? "SELECT query FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
                : "SELECT info FROM information_schema.processlist WHERE state LIKE 'Waiting for table%'";
        return database.sql("").queryForList(waiting, String.class).stream()
                .anyMatch(statement -> statement.contains("INSERT INTO " + EVENTS));
    }
}

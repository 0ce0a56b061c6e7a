package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ordertimeout.adapter.persistence.database.SchemaMode;
import io.ordertimeout.adapter.persistence.schema.SchemaMigrator;
import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.application.loop.Loop;
import io.ordertimeout.application.paymentcheck.PaymentCheckRequirement;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;

/** Beginning with the database that release 2.0 wrote on PostgreSQL. {@code Format2IT} checks its content, on every store. */
class Format2UpgradeTest {
    private final DatabaseServer server = DatabaseProduct.POSTGRESQL.shared();
    private final String schema = server.newSchema();
    private final DatabaseSettings settings = server.settings(schema);
    private final JdbcTemplate sql = TestDatabase.sql(settings);

    @BeforeEach
    void load() throws IOException {
        try (InputStream dump = new GZIPInputStream(getClass().getResourceAsStream("/release-2.0/postgresql.sql.gz"))) {
            server.execute(schema, new String(dump.readAllBytes(), StandardCharsets.UTF_8));
        }
    }

    @Test
    void thePaymentCheckStaysRequiredThoughTheUpgradeWasKilledHalfway() {
        TestDatabase.open(settings).close();
        sql.update("DELETE FROM order_timeout_schema_history WHERE format = 3");

        try (SqlStores stores = TestDatabase.open(settings)) {
            assertThat(stores.schema()).isEqualTo(SchemaMigrator.Outcome.UPGRADED);
            assertThat(stores.paymentChecks().owners()).containsExactly(PaymentCheckRequirement.UNKNOWN);
        }
    }

    @Test
    void anInstanceOfRelease2ThatRunsKeepsItsTables() {
        String now = "EXTRACT(EPOCH FROM clock_timestamp()) * 1000";
        sql.update("INSERT INTO order_timeout_instances (id, seen_at, stopped) VALUES ('old', " + now + ", FALSE)");
        try (Loop heartbeat = new Loop("release-2", () -> {
            sql.update("UPDATE order_timeout_instances SET seen_at = " + now);
            return Duration.ofMillis(100);
        })) {
            heartbeat.start();

            assertThatThrownBy(() -> TestDatabase.open(settings)).hasMessageContaining("Stop every 2.0 instance");
        }
        assertThat(sql.queryForList("SELECT tablename FROM pg_tables", String.class))
                .contains("order_timeout_payment_check")
                .doesNotContain("order_timeout_payment_checks");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE TABLE order_timeout_orders_COPY_7_2 AS SELECT * FROM order_timeout_orders LIMIT 3",
                "ALTER TABLE order_timeout_orders RENAME TO order_timeout_orders_COPY_7_2"
            })
    void aKillWhileH2CopiesATableLosesNoOrderAndLeavesNoCopy(String kill, @TempDir Path folder) throws IOException {
        try (InputStream file = new GZIPInputStream(getClass().getResourceAsStream("/release-2.0/h2.mv.db.gz"))) {
            Files.copy(file, folder.resolve("order-timeout.mv.db"));
        }
        DatabaseSettings embedded = DatabaseSettings.embedded(folder);
        JdbcTemplate h2 = TestDatabase.sql(embedded);
        String count = "SELECT COUNT(*) FROM order_timeout_orders";
        long orders = h2.queryForObject(count, Long.class);
        Stream.of("orders", "events").forEach(view -> h2.execute("DROP VIEW order_timeout_" + view + "_view"));
        h2.execute(kill);

        TestDatabase.open(embedded).close();

        assertThat(h2.queryForObject(count, Long.class)).isPositive().isEqualTo(orders);
        assertThat(h2.queryForList("SELECT table_name FROM information_schema.tables", String.class))
                .noneMatch(table -> table.contains("_COPY_"));
    }

    @Test
    void validatingSaysHowToUpgrade() {
        assertThatThrownBy(() -> SqlStores.open(settings.connect(), SchemaMode.VALIDATE, Optional.empty()))
                .hasMessageContaining("order-timeout.schema=migrate");
    }
}

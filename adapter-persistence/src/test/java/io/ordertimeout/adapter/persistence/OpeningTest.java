package io.ordertimeout.adapter.persistence;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ordertimeout.adapter.persistence.database.CannotOpenDatabaseException;
import io.ordertimeout.adapter.persistence.database.SchemaMode;
import io.ordertimeout.adapter.persistence.schema.SchemaScripts;
import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.domain.testing.SampleOrders;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.jdbc.datasource.init.ScriptUtils;

@ParameterizedClass
@MethodSource("io.ordertimeout.adapter.persistence.testing.DatabaseProduct#underTest")
class OpeningTest {

    private final DatabaseServer server;
    private final String schema;
    private final DatabaseSettings settings;

    OpeningTest(DatabaseProduct product) {
        server = product.shared();
        schema = server.newSchema();
        settings = server.settings(schema);
    }

    @Test
    void manyInstancesMoveIntoTheShopsOwnSchemaAtOnce() throws SQLException {
        server.execute(schema, "CREATE TABLE orders (id INT)");

        StoreTest.together(4, n -> TestDatabase.open(settings).close());

        assertThat(tables())
                .contains("order_timeout_orders", "order_timeout_orders_view")
                .filteredOn(table -> !table.startsWith("order_timeout_"))
                .containsExactly("orders");
    }

    @Test
    void aFirstStartThatDiedHalfwayIsCompleted() {
        TestDatabase.open(settings).close();
        server.execute(schema, "DELETE FROM order_timeout_schema_history");
        server.execute(schema, "DROP TABLE order_timeout_outbox");

        try (SqlStores stores = TestDatabase.open(settings)) {
            assertThat(stores.deliveryStore().backlogs()).isEmpty();
        }
    }

    @Test
    void aNewerFormatStopsTheStart() {
        TestDatabase.open(settings).close();
        server.execute(schema, "INSERT INTO order_timeout_schema_history VALUES (4, FALSE)");

        assertThatThrownBy(() -> TestDatabase.open(settings))
                .isInstanceOf(CannotOpenDatabaseException.class)
                .hasMessageContaining("in format 4, and this build knows formats up to 3");
    }

    @Test
    void validatingMakesNothingAndAcceptsTheTablesThatADbaMade() throws SQLException {
        Supplier<SqlStores> validating =
                () -> SqlStores.open(settings.connect(), SchemaMode.VALIDATE, Optional.empty());
        assertThatThrownBy(validating::get).hasMessageContaining("schema --jdbc-url");
        assertThat(tables()).isEmpty();

        try (Connection dba = server.connect(schema)) {
            ScriptUtils.executeSqlScript(
                    dba,
                    new ByteArrayResource(new SchemaScripts(settings.dialect(), settings.tablePrefix())
                            .all()
                            .getBytes(UTF_8)));
        }

        try (SqlStores stores = validating.get()) {
            stores.orders()
                    .addIfAbsent(
                            List.of(SampleOrders.placed("A1", stores.clock().instant(), StoreTest.HOUR)));
        }
        assertThat(TestDatabase.sql(settings).queryForList("SELECT id FROM order_timeout_orders_view", String.class))
                .containsExactly("A1");
    }

    @Test
    void aUserWhoMayNotCreateViewsStillStartsAndGetsThemOnceAllowed() throws SQLException {
        DatabaseSettings limited = settings;
        if (server.product() == DatabaseProduct.POSTGRESQL) {
            // PostgreSQL has no privilege for views alone, so a DBA who forbids them uses an event trigger.
            server.execute(
                    schema,
                    "CREATE FUNCTION forbid() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN RAISE insufficient_privilege; END $$");
            server.execute(
                    schema,
                    "CREATE EVENT TRIGGER no_views ON ddl_command_start WHEN TAG IN ('CREATE VIEW') EXECUTE FUNCTION forbid()");
        } else {
            limited = newUser("CREATE, SELECT, INSERT, UPDATE, DELETE");
        }

        try (SqlStores stores = TestDatabase.open(limited)) {
            assertThat(stores.backlogCounts().pendingOrders()).isZero();
        }
        assertThat(tables()).noneMatch(table -> table.endsWith("_view"));

        if (server.product() == DatabaseProduct.POSTGRESQL) {
            server.execute(schema, "DROP EVENT TRIGGER no_views");
        }
        TestDatabase.open(settings).close();
        assertThat(tables()).filteredOn(table -> table.endsWith("_view")).hasSize(3);
    }

    @Test
    void aUserWhoMayNotDeleteIsToldAtTheStart() {
        TestDatabase.open(settings).close();
        DatabaseSettings limited = newUser("SELECT, INSERT, UPDATE");

        assertThatThrownBy(() -> TestDatabase.open(limited))
                .isInstanceOf(CannotOpenDatabaseException.class)
                .hasMessageContaining("needs SELECT, INSERT, UPDATE and DELETE");
    }

    @Test
    void theViewsWorkAfterTheUserWhoMadeThemIsDropped() {
        TestDatabase.open(newUser("ALL")).close();
        if (server.product() == DatabaseProduct.POSTGRESQL) {
            server.execute(
                    schema,
                    "REASSIGN OWNED BY %1$s TO CURRENT_USER; DROP OWNED BY %1$s; DROP USER %1$s".formatted(schema));
        } else {
            server.execute("", "DROP USER %s@'127.0.0.1'".formatted(schema));
        }

        TestDatabase.open(settings).close();

        assertThat(TestDatabase.sql(settings).queryForList("SELECT id FROM order_timeout_orders_view"))
                .isEmpty();
    }

    @Test
    void theClockIsTheDatabasesNotThisMachines() {
        Instant frozen = Instant.parse("2001-09-09T01:46:40Z");
        String option = "?sessionVariables=timestamp=" + frozen.getEpochSecond();
        if (server.product() == DatabaseProduct.POSTGRESQL) {
            server.execute(
                    schema,
                    "CREATE FUNCTION clock_timestamp() RETURNS timestamptz LANGUAGE sql AS $$ SELECT timestamptz '"
                            + frozen + "' $$");
            option = "?currentSchema=public,pg_catalog";
        }

        try (SqlStores stores = TestDatabase.open(
                DatabaseSettings.server(server.url(schema) + option, DatabaseServer.USER, DatabaseServer.PASSWORD))) {
            assertThat(stores.clock().instant()).isBetween(frozen, frozen.plusSeconds(60));
            assertThat(stores.product()).matches("(?i)" + server.product() + " \\d+(\\.\\d+)+");
        }
    }

    @Test
    void aWrongPasswordIsNamedAsTheCause() {
        assertThatThrownBy(() ->
                        TestDatabase.open(DatabaseSettings.server(server.url(schema), DatabaseServer.USER, "s3cr")))
                .hasMessageFindingMatch("Access denied|password authentication failed")
                .hasMessageNotContaining("s3cr");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:%s://127.0.0.1:%d/db?user=shop&password=s3cr@t/x",
                "jdbc:%s://127.0.0.1:%d/db?user=shop;password=s3cr",
                "jdbc:%s://shop:s3cr@127.0.0.1:%d/db",
                "jdbc:%s://(host=127.0.0.1,port=%d,user=shop,password=s3cr)/db",
                "jdbc:%s://127.0.0.1:%d/db;password=s3cr"
            })
    void aFailureToConnectNeverQuotesThePassword(String url) {
        String scheme = server.product().name().toLowerCase(Locale.ROOT);
        DatabaseSettings mistyped = DatabaseSettings.server(url.formatted(scheme, server.port()), null, null);

        assertThatThrownBy(() -> TestDatabase.open(mistyped))
                .isInstanceOf(CannotOpenDatabaseException.class)
                .hasMessageContaining("spring.datasource.url")
                .hasMessageNotContaining("s3cr")
                .hasNoCause();
    }

    /** It is named after the schema. */
    private DatabaseSettings newUser(String privileges) {
        if (server.product() == DatabaseProduct.POSTGRESQL) {
            server.execute(
                    schema,
                    "CREATE USER %1$s PASSWORD 'secret'; GRANT ALL ON SCHEMA public TO %1$s; GRANT %2$s ON ALL TABLES IN SCHEMA public TO %1$s"
                            .formatted(schema, privileges));
        } else {
            server.execute("", "CREATE USER %s@'127.0.0.1' IDENTIFIED BY 'secret'".formatted(schema));
            server.execute("", "GRANT %2$s ON %1$s.* TO %1$s@'127.0.0.1'".formatted(schema, privileges));
        }
        return DatabaseSettings.server(server.url(schema), schema, "secret");
    }

    private List<String> tables() throws SQLException {
        List<String> tables = new ArrayList<>();
        try (Connection connection = server.connect(schema);
                ResultSet rows =
                        connection.getMetaData().getTables(schema, null, "%", new String[] {"TABLE", "VIEW"})) {
            while (rows.next()) {
                tables.add(rows.getString("TABLE_NAME"));
            }
        }
        return tables;
    }
}

package io.ordertimeout.systemtests.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.schema.SchemaScripts;
import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.persistence.testing.DatabaseAdmin;
import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.spring.testing.Concurrently;
import io.ordertimeout.systemtests.testing.Api;
import io.ordertimeout.systemtests.testing.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;
import tools.jackson.databind.JsonNode;

/** One idle service, whose database answers but refuses in one way after another. */
@ParameterizedClass
@MethodSource(DatabaseProduct.UNDER_SLOW_TEST)
@Tag("slow")
class DatabaseHealthIT {
    private static DatabaseAdmin admin;
    private static Service service;

    @Parameter
    DatabaseProduct product;

    private final Api api = service.api();
    private final HealthProbe health = new HealthProbe(api);
    private final int logged = service.process().log().length();

    @BeforeParameterizedClassInvocation
    static void start(DatabaseProduct product) {
        admin = DatabaseAdmin.withNewSchema(product.start());
        DatabaseSettings asUser = admin.userSettings();
        // Without a pool, so that only the service has connections as this user.
        new ResourceDatabasePopulator(new ByteArrayResource(new SchemaScripts(asUser.dialect(), asUser.tablePrefix())
                        .all()
                        .getBytes(UTF_8)))
                .execute(TestDatabase.sql(asUser).getDataSource());
        admin.grantTableByTable();
        service = new Service()
                .on(admin.server(), admin.schema())
                .flag("spring.datasource.username", DatabaseAdmin.USER)
                .flag("spring.datasource.hikari.maximum-pool-size", 4)
                .set("retention", "3s")
                .start();
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        service.close();
        admin.server().close();
    }

    @Test
    void readOnly() {
        admin.setReadOnly(true);
        try {
            assertThat(health.awaitReason("database_read_only")).isEqualTo("DOWN");
            assertThat(api.post("/v1/orders", Map.of("id", "read-only"))
                            .expect(503)
                            .get("detail")
                            .asString())
                    .contains("read-only");
            assertThat(health.metric("database_up")).isZero();
            assertThat(health.metric("unavailable_total{reason=\"read_only\"}")).isOne();
            assertThat(health.isLive()).isTrue();
        } finally {
            admin.setReadOnly(false);
        }
        health.awaitUp();
        api.place("read-only", "1h");
        assertThat(newLog()).containsOnlyOnce("database_read_only began");
    }

    @Test
    void aMissingPrivilege() {
        admin.revoke("INSERT", "order_timeout_orders");
        try {
            api.post("/v1/orders", Map.of("id", "denied")).expect(503);
            assertThat(health.awaitReason("database_privilege_missing")).isEqualTo("DOWN");
            JsonNode status = api.get("/v1/status").expect(200);
            assertThat(status.get("status").asString()).isEqualTo("DOWN");
            assertThat(status.at("/reasons/0/message").asString()).contains("order_timeout_orders");
        } finally {
            admin.grant("INSERT", "order_timeout_orders");
        }
        health.awaitUp();
    }

    @Test
    void retentionThatMayNotDeleteIsNamedOnce() {
        admin.revoke("DELETE", "order_timeout_events");
        try {
            api.place("old", "1ms");
            assertThat(health.awaitReason("database_privilege_missing")).isEqualTo("DOWN");
            assertThat(newLog())
                    .containsOnlyOnce("retention failed")
                    .containsOnlyOnce("database_privilege_missing began");
        } finally {
            admin.grant("DELETE", "order_timeout_events");
        }
        health.awaitUp();
    }

    @Test
    void aLockedRowLeavesALogLineAndAMetricButIsNoOutage() throws SQLException {
        api.place("locked", "1h");
        try (Connection other = admin.server().connect(admin.schema());
                Statement statement = other.createStatement()) {
            other.setAutoCommit(false);
            statement.execute("SELECT id FROM order_timeout_orders WHERE id = 'locked' FOR UPDATE");

            api.post("/v1/orders/locked/cancel", null).expect(503);
        }
        assertThat(health.metric("unavailable_total{reason=\"row_locked\"}")).isOne();
        assertThat(newLog()).contains("A call got 503. A row is locked").doesNotContain("Health reason database_");
    }

    @Test
    void thePoolKeepsToItsSize() {
        Concurrently.run(200, 16, i -> api.place("pooled-" + i, "1h"));

        // Now and then one more is open for a moment, to look for a failover.
        await().untilAsserted(() -> assertThat(admin.connections()).isLessThanOrEqualTo(4));
    }

    @Test
    void aYamlPasswordThatIsReadAsANumberIsExplained() throws IOException {
        try (Service misread = new Service()) {
            Files.writeString(misread.home().resolve("application.yml"), "spring.datasource.password: 012345");
            misread.flag("spring.datasource.url", admin.server().url(admin.schema()))
                    .flag("spring.datasource.username", DatabaseAdmin.USER)
                    .launch();

            assertThat(misread.process().awaitExit()).isOne();
            assertThat(misread.process().log()).contains("In YAML, put the password in quotes");
        }
    }

    private String newLog() {
        return service.process().log().substring(logged);
    }
}

package io.ordertimeout.spring.engine;

import static io.ordertimeout.spring.testing.TestEngine.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.spring.testing.TestEngine;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** On PostgreSQL, where a schema can have a clock function of its own. */
class ClockJumpTest {
    private final DatabaseServer server = DatabaseProduct.POSTGRESQL.shared();
    private final String schema = server.newSchema();

    @Test
    void aDatabaseClockThatIsBrieflyAnHourAheadCancelsNoFreshOrder() {
        setClockAhead("0");
        DatabaseSettings database = DatabaseSettings.server(
                server.url(schema) + "?currentSchema=public,pg_catalog", DatabaseServer.USER, DatabaseServer.PASSWORD);
        try (TestEngine service = new TestEngine(database).start()) {
            for (int i = 0; i < 20; i++) {
                service.place("fresh" + i, Duration.ofMinutes(15));
            }

            setClockAhead("1 hour");
            List<HealthIssue> issues =
                    eventually().until(service.useCases().readStatus()::issues, found -> !found.isEmpty());
            assertThat(issues).extracting(HealthIssue::code).containsExactly("clock_jumped");
            service.place("due", Duration.ofSeconds(1));
            service.awaitStatus("due", OrderStatus.CANCELLED);

            setClockAhead("0");
            eventually().until(service.useCases().readStatus()::issues, List::isEmpty);
            for (int i = 0; i < 20; i++) {
                assertThat(service.order("fresh" + i).status()).isEqualTo(OrderStatus.PENDING);
            }
        }
    }

    private void setClockAhead(String interval) {
        server.execute(schema, """
                CREATE OR REPLACE FUNCTION public.clock_timestamp() RETURNS timestamptz LANGUAGE sql
                AS $$ SELECT pg_catalog.clock_timestamp() + interval '%s' $$""".formatted(interval));
    }
}

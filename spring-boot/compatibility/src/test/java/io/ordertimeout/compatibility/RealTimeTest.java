package io.ordertimeout.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.spring.OrderTimeouts;
import io.ordertimeout.spring.Timers;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.JdbcTemplate;

/** The background work that {@code TestTime} replaces or leaves out, such as the backend and retention. */
class RealTimeTest {
    private static final Duration SOON = Duration.ofMillis(200);

    @ParameterizedTest
    @CsvSource({"MARIADB, DRUID", "POSTGRESQL, DRUID", "POSTGRESQL, PGBOUNCER"})
    void ordersAndTimersFallDueAndAreDeleted(DatabaseProduct database, Pool pool) {
        try (RunningShop running = new RunningShop(RunningShop.on(database, Persistence.JDBC_TEMPLATE, pool)
                .properties("order-timeout.retention=1s")
                .run())) {
            Shop shop = running.bean(Shop.class);
            Timers timers = running.bean(Timers.class);
            JdbcTemplate sql = running.bean(JdbcTemplate.class);

            shop.checkout("unpaid", SOON, () -> {});
            timers.set("review", "A1", SOON, new Shop.Review("tea"));

            await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
                assertThat(running.bean(OrderTimeouts.class).find("unpaid")).isEmpty();
                assertThat(timers.find("review", "A1")).isEmpty();
                assertThat(running.actuator("health/timeouts")).contains("\"UP\"");
            });
            assertThat(shop.calls()).containsExactlyInAnyOrder("cancelled unpaid", "review A1 tea");
            assertThat(running.stock()).isEqualTo(10);
            if (pool == Pool.DRUID) {
                // One that the wall refuses, to show that it is on and that its list is kept.
                assertThatThrownBy(() -> sql.execute("SELECT sku FROM stock LIMIT 0"))
                        .hasMessageContaining("limit row 0");
                assertThat(running.refusedByTheWall())
                        .singleElement()
                        .asString()
                        .contains("stock");
            }
        }
    }
}

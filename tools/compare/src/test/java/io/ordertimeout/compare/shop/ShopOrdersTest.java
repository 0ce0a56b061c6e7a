package io.ordertimeout.compare.shop;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

class ShopOrdersTest {
    private static final Instant NOW = Instant.parse("2027-01-01T08:00:00Z");

    @Test
    void aBatchEndsOnlyItsOpenOrdersWithOneEventEach(@TempDir Path folder) {
        DatabaseSettings database = DatabaseSettings.embedded(folder);
        try (Shop shop = new Shop(database, database.connectionsWithoutTimeouts(), Clock.fixed(NOW, ZoneOffset.UTC))) {
            ShopOrders orders = shop.orders();
            orders.createTables();
            orders.insert(List.of(
                    new OrderToPlace("paid", NOW, null),
                    new OrderToPlace("due", NOW, null),
                    new OrderToPlace("later", NOW.plusMillis(1), null)));
            assertThat(orders.due(10)).containsExactly("due", "paid");

            orders.pay("paid");

            assertThat(shop.commitCancellation(List.of("due", "paid"))).containsExactly("due");
            assertThat(orders.pay("due")).isFalse();
            assertThat(orders.stillOpen(List.of("paid", "due", "later"))).containsExactly("later");
            JdbcTemplate jdbc = new JdbcTemplate(new DriverManagerDataSource(database.url(), "sa", ""));
            assertThat(jdbc.queryForList("SELECT order_id FROM order_timeout_shop_events ORDER BY id", String.class))
                    .containsExactly("paid", "due");
        }
    }
}

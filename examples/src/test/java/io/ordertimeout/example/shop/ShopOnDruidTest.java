package io.ordertimeout.example.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import com.alibaba.druid.pool.DruidDataSource;
import com.alibaba.druid.wall.WallProviderStatValue;
import com.alibaba.druid.wall.WallSqlStatValue;
import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.example.shop.ShopController.Purchase;
import io.ordertimeout.example.shop.ShopController.State;
import java.sql.SQLException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.context.annotation.Bean;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.web.client.RestClient;

/** The example shop as it is, over HTTP and in real time, on MariaDB behind Druid's wall. */
@SpringBootTest(
        webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT,
        properties = {"spring.sql.init.mode=always", "order-timeout.default-timeout=2s"})
@DirtiesContext
class ShopOnDruidTest {
    @TestConfiguration
    static class Druid {
        @Bean
        DruidDataSource dataSource() throws SQLException {
            DatabaseServer server = DatabaseProduct.MARIADB.shared();
            DruidDataSource druid = new DruidDataSource();
            druid.setUrl(server.url(server.newSchema()));
            druid.setUsername(DatabaseServer.USER);
            druid.setPassword(DatabaseServer.PASSWORD);
            druid.setFilters("stat,wall");
            return druid;
        }
    }

    @Test
    void anUnpaidOrderGivesItsStockBack(@LocalServerPort int port, @Autowired DruidDataSource druid) {
        RestClient page = RestClient.create("http://127.0.0.1:" + port);

        Order order = page.post()
                .uri("/orders")
                .body(new Purchase("Teapot"))
                .retrieve()
                .body(Order.class);

        await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
            State state = page.get().uri("/state").retrieve().body(State.class);
            assertThat(state.orders())
                    .extracting(Order::id, Order::status)
                    .containsExactly(tuple(order.id(), "CANCELLED"));
            assertThat(state.products()).contains(new Product("Teapot", 8900, 1));
        });
        WallProviderStatValue wall = druid.getWallStatValue(false);
        assertThat(wall.getCheckCount()).isPositive();
        assertThat(wall.getBlackList()).extracting(WallSqlStatValue::getSql).isEmpty();
    }
}

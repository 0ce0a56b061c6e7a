package io.ordertimeout.compatibility;

import com.alibaba.druid.pool.DruidDataSource;
import com.alibaba.druid.wall.WallSqlStatValue;
import com.jayway.jsonpath.JsonPath;
import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.spring.AutoConfigureTestTime;
import io.ordertimeout.spring.PaymentCheck;
import io.ordertimeout.spring.Verdict;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Locale;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.core.JdbcTemplate;

/** The shop as a web application, on a new schema. */
record RunningShop(ConfigurableApplicationContext context) implements AutoCloseable {
    @EnableAutoConfiguration
    @Import(Shop.class)
    static class Application {
        @Bean
        PaymentCheck paymentCheck() {
            return order -> order.id().equals("paid-in-silence") ? Verdict.paid("P2", 500) : Verdict.unpaid();
        }
    }

    @AutoConfigureTestTime
    static class StoppedTime {}

    static SpringApplicationBuilder on(DatabaseProduct product, Persistence persistence) {
        return on(product, persistence, Pool.HIKARI);
    }

    static SpringApplicationBuilder on(DatabaseProduct product, Persistence persistence, Pool pool) {
        DatabaseServer server = product.shared();
        String schema = server.newSchema();
        SpringApplicationBuilder shop = pool.configure(on(server, schema, persistence), server, schema);
        if (pool.canMakeTables(product)) {
            return shop;
        }
        // In place of the DBA.
        on(server, schema, Persistence.JDBC_TEMPLATE)
                .web(WebApplicationType.NONE)
                .run()
                .close();
        return shop.properties("order-timeout.schema=validate");
    }

    private static SpringApplicationBuilder on(DatabaseServer server, String schema, Persistence persistence) {
        String url = "jdbc:%s://127.0.0.1:%d/%s"
                .formatted(server.product().name().toLowerCase(Locale.ROOT), server.port(), schema);
        return new SpringApplicationBuilder(Application.class)
                .properties(
                        "spring.datasource.url=" + url,
                        "spring.datasource.username=" + DatabaseServer.USER,
                        "spring.datasource.password=" + DatabaseServer.PASSWORD,
                        // Flyway gets connections of its own, since it too would trip over some of these pools.
                        "spring.flyway.url=" + url,
                        "spring.flyway.user=" + DatabaseServer.USER,
                        "spring.flyway.password=" + DatabaseServer.PASSWORD,
                        "spring.autoconfigure.exclude=" + persistence.excludedAutoConfiguration(),
                        "shop.persistence=" + persistence);
    }

    <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    int stock() {
        return bean(JdbcTemplate.class).queryForObject("SELECT quantity FROM stock", Integer.class);
    }

    void setStock(int quantity) {
        bean(JdbcTemplate.class).update("UPDATE stock SET quantity = ?", quantity);
    }

    /** Background work only logs a statement that Druid refuses. */
    List<String> refusedByTheWall() {
        return bean(DruidDataSource.class).getWallStatValue(false).getBlackList().stream()
                .map(WallSqlStatValue::getSql)
                .toList();
    }

    String actuator(String path) throws IOException, InterruptedException {
        return get("/actuator/" + path);
    }

    String get(String path) throws IOException, InterruptedException {
        return call("GET", path, "");
    }

    String call(String method, String path, String json) throws IOException, InterruptedException {
        String port = context.getEnvironment().getProperty("local.server.port");
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofString(json))
                .build();
        return HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.ofString())
                .body();
    }

    double count(String meter) throws IOException, InterruptedException {
        return JsonPath.<Number>read(actuator("metrics/" + meter), "$.measurements[0].value")
                .doubleValue();
    }

    @Override
    public void close() {
        context.close();
    }
}

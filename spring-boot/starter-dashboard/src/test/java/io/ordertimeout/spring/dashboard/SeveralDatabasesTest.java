package io.ordertimeout.spring.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.post;

import io.ordertimeout.spring.DashboardAccess;
import io.ordertimeout.spring.NewOrder;
import io.ordertimeout.spring.OrderDatabases;
import io.ordertimeout.spring.OrderTimeouts;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;
import org.springframework.mock.web.MockHttpServletResponse;
import org.springframework.test.web.servlet.MockMvc;
import org.springframework.test.web.servlet.RequestBuilder;
import org.springframework.test.web.servlet.setup.MockMvcBuilders;
import org.springframework.web.context.WebApplicationContext;

/** The dashboard in a shop whose two tenants have a database each. */
@SpringBootTest(classes = SeveralDatabasesTest.Shop.class, properties = "spring.main.banner-mode=off")
class SeveralDatabasesTest {

    private static final ThreadLocal<String> TENANT = new ThreadLocal<>();

    private final MockMvc mvc;
    private final OrderTimeouts timeouts;
    private final OrderDatabases tenants;

    @EnableAutoConfiguration
    @SpringBootConfiguration(proxyBeanMethods = false)
    static class Shop implements OrderDatabases {
        @Bean
        DataSource dataSource() {
            AbstractRoutingDataSource routing = new AbstractRoutingDataSource() {
                @Override
                protected Object determineCurrentLookupKey() {
                    return TENANT.get();
                }
            };
            routing.setTargetDataSources(names().stream()
                    .collect(Collectors.toMap(
                            name -> name,
                            name -> new DriverManagerDataSource(
                                    "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1"))));
            return routing;
        }

        @Bean
        DashboardAccess access() {
            return request -> DashboardAccess.Level.WRITE;
        }

        @Override
        public List<String> names() {
            return List.of("tea", "jam");
        }

        @Override
        public String databaseOf(String orderId) {
            return TENANT.get();
        }

        @Override
        public void runOn(String database, Runnable work) {
            String before = TENANT.get();
            TENANT.set(database);
            try {
                work.run();
            } finally {
                TENANT.set(before);
            }
        }
    }

    @Autowired
    SeveralDatabasesTest(WebApplicationContext context, OrderTimeouts timeouts, OrderDatabases tenants) {
        this.mvc = MockMvcBuilders.webAppContextSetup(context).build();
        this.timeouts = timeouts;
        this.tenants = tenants;
    }

    @Test
    void eachDatabaseHasAPageWithItsNameAndItsOrdersAlone() throws Exception {
        tenants.runOn("jam", () -> timeouts.place(NewOrder.of("1").timeout(Duration.ofDays(1))));

        assertThat(text(get("/order-timeout/"))).contains("href=\"jam/\"", "href=\"tea/\"");
        assertThat(answer(get("/order-timeout/jam")).getRedirectedUrl()).isEqualTo("jam/");
        assertThat(text(get("/order-timeout/jam/"))).contains("assets/");
        assertThat(text(get("/order-timeout/jam/v1/status"))).contains("jam on H2");
        assertThat(Stream.of("jam", "tea", "other")
                        .map(name -> answer(get("/order-timeout/" + name + "/v1/orders/1"))
                                .getStatus()))
                .containsExactly(200, 404, 404);
    }

    @Test
    void aPauseAndItsPreviewCoverBoth() throws Exception {
        assertThat(answer(post("/order-timeout/tea/v1/timeouts/pause")).getStatus())
                .isEqualTo(200);
        tenants.names()
                .forEach(name -> tenants.runOn(
                        name, () -> timeouts.place(NewOrder.of("held").timeout(Duration.ofMillis(1)))));

        assertThat(text(get("/order-timeout/jam/v1/status"))).contains("\"paused\":true");
        assertThat(text(get("/order-timeout/jam/v1/timeouts/resume-preview"))).contains("\"owedGrace\":2");

        assertThat(answer(post("/order-timeout/jam/v1/timeouts/resume")).getStatus())
                .isEqualTo(200);
        assertThat(text(get("/order-timeout/tea/v1/status"))).contains("\"paused\":false");
    }

    private String text(RequestBuilder call) throws Exception {
        return answer(call).getContentAsString();
    }

    private MockHttpServletResponse answer(RequestBuilder call) {
        try {
            return mvc.perform(call).andReturn().getResponse();
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }
}

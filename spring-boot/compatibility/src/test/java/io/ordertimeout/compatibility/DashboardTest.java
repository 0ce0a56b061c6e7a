package io.ordertimeout.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.spring.DashboardAccess;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.Bean;

/** The dashboard in a JPA shop with one connection, which each request keeps. Spring Boot 2.7 says that it has none. */
@ExtendWith(OutputCaptureExtension.class)
class DashboardTest {
    private static final String PAGE = "/shop/api/order-timeout/";

    static class Everyone {
        @Bean
        DashboardAccess access() {
            return request -> DashboardAccess.Level.WRITE;
        }
    }

    static List<String> pathMatching() {
        return SpringBootVersion.getVersion().startsWith("3.")
                ? List.of("path_pattern_parser", "ant_path_matcher")
                : List.of("path_pattern_parser");
    }

    @ParameterizedTest
    @MethodSource("pathMatching")
    void anOrderIsFoundAndCancelled(String matching, CapturedOutput log) throws Exception {
        try (RunningShop running = new RunningShop(RunningShop.on(DatabaseProduct.MARIADB, Persistence.JPA)
                .sources(Everyone.class)
                .properties(
                        "server.servlet.context-path=/shop",
                        "spring.mvc.servlet.path=" + (isBoot2() ? "/" : "/api"),
                        "spring.mvc.pathmatch.matching-strategy=" + matching,
                        "spring.jackson.property-naming-strategy=SNAKE_CASE",
                        "spring.datasource.hikari.maximum-pool-size=1",
                        "spring.datasource.hikari.connection-timeout=5000")
                .run())) {
            assertThat(log.getOut().contains("The dashboard is not served")).isEqualTo(isBoot2());
            assertThat(running.get(isBoot2() ? "/shop/index.html" : "/shop/api/index.html"))
                    .contains("404");
            if (!isBoot2()) {
                useTheDashboard(running);
            }
        }
    }

    private static void useTheDashboard(RunningShop running) throws Exception {
        String deadline = Instant.now()
                .plus(Duration.ofHours(2))
                .truncatedTo(ChronoUnit.SECONDS)
                .toString();
        running.setStock(5);
        running.bean(Shop.class).checkout("A 1", Duration.ofHours(1), () -> {});

        assertThat(running.get(PAGE)).contains("<title>order-timeout</title>");
        assertThat(running.get(PAGE + "webjars/uplot/dist/uPlot.esm.js")).contains("export { uPlot as default }");
        assertThat(running.get(PAGE + "v1/status")).contains("\"pendingTimers\":0");
        assertThat(running.get(PAGE + "v1/orders?status=pending&sort=deadline")).contains("\"id\":\"A 1\"");
        assertThat(running.get(PAGE + "v1/orders?limit=many")).contains("\"field\":\"limit\"");
        assertThat(running.call("POST", PAGE + "v1/orders/A%201/cancel", "{\"colour\": 1}"))
                .contains("unknown_field");
        assertThat(running.call("PUT", PAGE + "v1/orders/A%201/expiry", "{\"expiresAt\": \"" + deadline + "\"}"))
                .contains(deadline.substring(0, 19));

        assertThat(running.call("POST", PAGE + "v1/orders/A%201/cancel", "{\"note\": \"缺货 🍵\"}"))
                .contains("CANCELLED", "缺货 🍵");
        await().until(() -> running.stock() == 5);
    }

    private static boolean isBoot2() {
        return SpringBootVersion.getVersion().startsWith("2.");
    }
}

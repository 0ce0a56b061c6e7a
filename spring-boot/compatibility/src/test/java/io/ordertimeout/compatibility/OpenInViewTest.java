package io.ordertimeout.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.spring.OrderTimeouts;
import io.ordertimeout.spring.Timers;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/**
 * Spring Boot's default for JPA: a request keeps its entities, and its connection, until it ends. Any transaction in it
 * would flush them. The pool has one connection, so a call that took a second would fail.
 */
class OpenInViewTest {
    private static RunningShop running;

    @RestController
    record Page(StockRepository stock, OrderTimeouts timeouts, Timers timers) {
        @GetMapping("/order")
        String order() {
            return changedForDisplay() + " " + timeouts.find("shown").isPresent();
        }

        @GetMapping("/timer")
        String timer() {
            return changedForDisplay() + " " + timers.find("review", "shown").isPresent();
        }

        private int changedForDisplay() {
            Stock tea = stock.findById("tea").orElseThrow();
            return tea.add(-tea.getQuantity()).getQuantity();
        }
    }

    @BeforeAll
    static void start() {
        running = new RunningShop(RunningShop.on(DatabaseProduct.MARIADB, Persistence.JPA)
                .sources(Page.class)
                .properties(
                        "spring.datasource.hikari.maximum-pool-size=1",
                        "spring.datasource.hikari.connection-timeout=5000")
                .run());
        running.bean(Shop.class).checkout("shown", Duration.ofHours(1), () -> {});
        running.bean(Timers.class).set("review", "shown", Duration.ofHours(1));
    }

    @AfterAll
    static void stop() {
        running.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/order", "/timer"})
    void aReadWritesNothing(String page) throws Exception {
        running.setStock(5);

        assertThat(running.get(page)).isEqualTo("0 true");
        assertThat(running.stock()).isEqualTo(5);
    }

    @Test
    void oneConnectionIsEnoughForATimeoutAndItsHandler() {
        running.setStock(5);
        Shop shop = running.bean(Shop.class);
        shop.checkout("unpaid", Duration.ofMillis(100), () -> {});

        await().atMost(Duration.ofSeconds(30)).until(() -> running.stock() == 5);
        assertThat(shop.calls()).containsExactly("cancelled unpaid");
    }
}

package io.ordertimeout.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.spring.NewOrder;
import io.ordertimeout.spring.OrderTimeouts;
import io.ordertimeout.spring.TestTime;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.SpringBootVersion;

/** Observations in the registry that Actuator makes. Spring Boot 2.7 has none, and works without. */
class ObservationsTest {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void handlersAndTheCheckAreTimedUnlessSwitchedOff(boolean on) throws Exception {
        try (RunningShop running = new RunningShop(RunningShop.on(DatabaseProduct.MARIADB, Persistence.JDBC_TEMPLATE)
                .sources(RunningShop.StoppedTime.class)
                .properties("management.observations.enable[order_timeout]=" + on)
                .run())) {
            running.bean(OrderTimeouts.class).place(NewOrder.of("A1").timeout(Duration.ofMinutes(1)));
            running.bean(TestTime.class).advance(Duration.ofMinutes(2));

            String meters = running.actuator("metrics");
            assertThat(meters).contains("order_timeout.");
            if (on && !SpringBootVersion.getVersion().startsWith("2.")) {
                assertThat(running.count("order_timeout.handler")).isPositive();
                assertThat(running.count("order_timeout.payment_check")).isOne();
            } else {
                assertThat(meters).doesNotContain("order_timeout.handler", "order_timeout.payment_check");
            }
        }
    }
}

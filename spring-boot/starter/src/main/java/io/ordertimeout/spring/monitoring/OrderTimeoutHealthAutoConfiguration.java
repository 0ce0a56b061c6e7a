package io.ordertimeout.spring.monitoring;

import io.ordertimeout.spring.autoconfigure.OrderTimeoutAutoConfiguration;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;

/** The {@code timeouts} and {@code timeoutsLiveness} components of Actuator's health. This is for Spring Boot 4, which moved {@link HealthIndicator}. */
@AutoConfiguration(after = OrderTimeoutAutoConfiguration.class)
@ConditionalOnClass(HealthIndicator.class)
@ConditionalOnBean(OrderTimeoutEngine.class)
public class OrderTimeoutHealthAutoConfiguration {
    /** The component takes its name from the bean's. */
    @Bean
    HealthIndicator timeoutsHealthIndicator(OrderTimeoutEngine engine) {
        return () -> {
            HealthReport report = HealthReport.of(engine);
            return Health.status(report.status()).withDetails(report.details()).build();
        };
    }

    /** For the liveness group. An outage of a database server does not fail it, since a restart would not help. */
    @Bean
    HealthIndicator timeoutsLivenessHealthIndicator(OrderTimeoutEngine engine) {
        return () -> (engine.useCases().readStatus().needsRestart() ? Health.down() : Health.up()).build();
    }
}

package io.ordertimeout.spring.monitoring;

import io.ordertimeout.spring.autoconfigure.OrderTimeoutAutoConfiguration;
import io.ordertimeout.spring.engine.Engines;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;

/** The {@code timeouts} and {@code timeoutsLiveness} components of Actuator's health. This is for Spring Boot 4, which moved {@link HealthIndicator}. */
@AutoConfiguration(after = OrderTimeoutAutoConfiguration.class)
@ConditionalOnClass(HealthIndicator.class)
@ConditionalOnBean(Engines.class)
public class OrderTimeoutHealthAutoConfiguration {
    /** The component takes its name from the bean's. */
    @Bean
    HealthIndicator timeoutsHealthIndicator(Engines engines) {
        return () -> {
            HealthReport report = HealthReport.of(engines);
            return Health.status(report.status()).withDetails(report.details()).build();
        };
    }

    /** For the liveness group. An outage of a database server does not fail it, since a restart would not help. */
    @Bean
    HealthIndicator timeoutsLivenessHealthIndicator(Engines engines) {
        return () -> (HealthReport.needsRestart(engines) ? Health.down() : Health.up()).build();
    }
}

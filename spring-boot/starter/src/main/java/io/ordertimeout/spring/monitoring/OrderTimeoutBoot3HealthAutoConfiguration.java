package io.ordertimeout.spring.monitoring;

import io.ordertimeout.spring.autoconfigure.OrderTimeoutAutoConfiguration;
import io.ordertimeout.spring.engine.Engines;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingClass;
import org.springframework.context.annotation.Bean;

/** The same as {@link OrderTimeoutHealthAutoConfiguration}, in the types of Spring Boot 2.7 and 3. */
@AutoConfiguration(after = OrderTimeoutAutoConfiguration.class)
@ConditionalOnClass(HealthIndicator.class)
@ConditionalOnMissingClass("org.springframework.boot.health.contributor.HealthIndicator")
@ConditionalOnBean(Engines.class)
public class OrderTimeoutBoot3HealthAutoConfiguration {
    @Bean
    HealthIndicator timeoutsHealthIndicator(Engines engines) {
        return () -> {
            HealthReport report = HealthReport.of(engines);
            return Health.status(report.status()).withDetails(report.details()).build();
        };
    }

    @Bean
    HealthIndicator timeoutsLivenessHealthIndicator(Engines engines) {
        return () -> (HealthReport.needsRestart(engines) ? Health.down() : Health.up()).build();
    }
}

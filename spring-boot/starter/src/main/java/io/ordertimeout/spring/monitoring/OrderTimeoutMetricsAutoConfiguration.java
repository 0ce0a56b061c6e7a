package io.ordertimeout.spring.monitoring;

import io.micrometer.core.instrument.MeterRegistry;
import io.ordertimeout.spring.autoconfigure.OrderTimeoutAutoConfiguration;
import io.ordertimeout.spring.engine.Engines;
import io.ordertimeout.spring.engine.ShopBeans;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;

/** Meters, where the application has a {@link MeterRegistry}. */
@AutoConfiguration(
        after = OrderTimeoutAutoConfiguration.class,
        afterName = {
            "org.springframework.boot.micrometer.metrics.autoconfigure.CompositeMeterRegistryAutoConfiguration",
            // Its name before Spring Boot 4.
            "org.springframework.boot.actuate.autoconfigure.metrics.CompositeMeterRegistryAutoConfiguration"
        })
@ConditionalOnClass(MeterRegistry.class)
@ConditionalOnBean({MeterRegistry.class, Engines.class})
public class OrderTimeoutMetricsAutoConfiguration {
    /** Before any engine starts, so that the first timeouts are counted. */
    @Bean
    SmartInitializingSingleton orderTimeoutMeters(MeterRegistry registry, ShopBeans shop, Engines engines) {
        return () -> engines.addListener(new EngineMeters(registry, shop, engines));
    }
}

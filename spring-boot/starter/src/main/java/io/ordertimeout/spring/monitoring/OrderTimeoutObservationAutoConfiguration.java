package io.ordertimeout.spring.monitoring;

import io.micrometer.observation.ObservationRegistry;
import io.ordertimeout.spring.support.CallObserver;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;

/** Observations, where the application has an {@link ObservationRegistry}. Spring Boot 2.7 lacks that class. */
@AutoConfiguration
@ConditionalOnClass(ObservationRegistry.class)
public class OrderTimeoutObservationAutoConfiguration {
    @Bean
    CallObserver orderTimeoutCallObserver(ObjectProvider<ObservationRegistry> registries) {
        ObservationRegistry registry = registries.getIfUnique();
        return registry == null ? CallObserver.NONE : new MicrometerCallObserver(registry);
    }
}

package io.ordertimeout.spring.monitoring;

import io.micrometer.core.instrument.MeterRegistry;
import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.application.status.ReadStatus;
import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.spring.autoconfigure.Dispatchers;
import io.ordertimeout.spring.autoconfigure.OrderTimeoutAutoConfiguration;
import io.ordertimeout.spring.autoconfigure.PaymentCheckChoice;
import io.ordertimeout.spring.settings.OrderTimeoutProperties;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.ApplicationListener;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.ContextRefreshedEvent;

/** Meters, where the application has a {@link MeterRegistry}. */
@AutoConfiguration(
        after = OrderTimeoutAutoConfiguration.class,
        afterName = {
            "org.springframework.boot.micrometer.metrics.autoconfigure.CompositeMeterRegistryAutoConfiguration",
            // Its name before Spring Boot 4.
            "org.springframework.boot.actuate.autoconfigure.metrics.CompositeMeterRegistryAutoConfiguration"
        })
@ConditionalOnClass(MeterRegistry.class)
@ConditionalOnBean({MeterRegistry.class, ReadStatus.class})
public class OrderTimeoutMetricsAutoConfiguration {
    @Bean
    ChangeMetrics orderTimeoutChangeMetrics(MeterRegistry registry, OrderTimeoutProperties settings, SqlStores stores) {
        return new ChangeMetrics(
                registry, new FiredBy(settings.effectiveBackend().label()), stores.clock());
    }

    @Bean
    CallMetrics orderTimeoutCallMetrics(MeterRegistry registry, PaymentCheckChoice check) {
        CallMetrics metrics = new CallMetrics(registry);
        check.settings().ifPresent(settings -> metrics.register(settings.target()));
        return metrics;
    }

    @Bean
    StatusGauges orderTimeoutStatusGauges(ReadStatus status) {
        return new StatusGauges(status);
    }

    /** The receivers are known only when the context has started. */
    @Bean
    ApplicationListener<ContextRefreshedEvent> orderTimeoutReceiverMetrics(
            MeterRegistry registry, Dispatchers dispatchers, CallMetrics calls, StatusGauges gauges) {
        return started -> dispatchers.all().forEach(dispatcher -> {
            calls.register(dispatcher.receiver().target());
            gauges.bindReceiver(registry, dispatcher.receiver().name());
        });
    }

    @Bean
    UnavailableMetrics orderTimeoutUnavailableMetrics(MeterRegistry registry) {
        return new UnavailableMetrics(registry);
    }
}

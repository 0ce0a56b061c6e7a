package io.ordertimeout.spring.monitoring;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.ordertimeout.application.delivery.Receiver;
import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.spring.autoconfigure.OrderTimeoutAutoConfiguration;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import io.ordertimeout.spring.engine.ShopBeans;
import io.ordertimeout.spring.settings.OrderTimeoutProperties;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.ApplicationContext;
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
@ConditionalOnBean({MeterRegistry.class, OrderTimeoutEngine.class})
public class OrderTimeoutMetricsAutoConfiguration {
    @Bean
    ChangeMetrics orderTimeoutChangeMetrics(
            MeterRegistry registry, OrderTimeoutProperties settings, OrderTimeoutEngine engine) {
        return new ChangeMetrics(
                registry, new FiredBy(settings.effectiveBackend().label()), engine.clock());
    }

    @Bean
    CallMetrics orderTimeoutCallMetrics(MeterRegistry registry, ShopBeans shop) {
        CallMetrics metrics = new CallMetrics(registry);
        shop.paymentCheck().ifPresent(settings -> metrics.register(settings.target()));
        return metrics;
    }

    @Bean
    StatusGauges orderTimeoutStatusGauges(OrderTimeoutEngine engine) {
        return new StatusGauges(engine.useCases().readStatus());
    }

    @Bean
    MeterBinder orderTimeoutHealthGauges(OrderTimeoutEngine engine) {
        return new HealthGauges(engine.health(), engine.healthCodes());
    }

    /** The receivers are known only when the context has started. */
    @Bean
    ApplicationListener<ContextRefreshedEvent> orderTimeoutReceiverMetrics(
            MeterRegistry registry,
            ApplicationContext context,
            OrderTimeoutEngine engine,
            CallMetrics calls,
            StatusGauges gauges) {
        return started -> {
            // Each child context, such as a Feign client's, sends this event too.
            if (started.getApplicationContext().equals(context)) {
                for (Receiver receiver : engine.receivers()) {
                    calls.register(receiver.target());
                    gauges.bindReceiver(registry, receiver.name());
                }
            }
        };
    }
}

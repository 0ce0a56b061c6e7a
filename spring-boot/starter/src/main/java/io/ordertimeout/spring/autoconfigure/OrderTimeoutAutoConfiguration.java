package io.ordertimeout.spring.autoconfigure;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.adapter.persistence.database.DatabaseSettings;
import io.ordertimeout.application.endpoint.CallListener;
import io.ordertimeout.application.status.HealthCheck;
import io.ordertimeout.domain.change.ChangeListener;
import io.ordertimeout.spring.ContextCarrier;
import io.ordertimeout.spring.calls.Contexts;
import io.ordertimeout.spring.settings.OrderTimeoutProperties;
import io.ordertimeout.spring.settings.SettingsBinder;
import java.util.Optional;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.DependsOn;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.ConfigurableEnvironment;

/**
 * The whole service but its HTTP side. It runs on the application's own database, unless a {@link DatabaseSettings} bean names
 * another, as in the jar. It tells every {@link ChangeListener}
 * and {@link CallListener} bean what happens.
 *
 * <p>Its beans have names that start with {@code orderTimeout}, and none has a type that an application is likely to
 * inject, such as {@code Clock}.
 */
@AutoConfiguration
@Import({
    ApplicationConfiguration.class,
    UseCaseConfiguration.class,
    AlarmConfiguration.class,
    FeedConfiguration.class,
    PaymentCheckConfiguration.class
})
public class OrderTimeoutAutoConfiguration {
    /** An application with further settings under {@code order-timeout.} has its own, which knows their names. */
    @Bean
    @ConditionalOnMissingBean
    SettingsBinder orderTimeoutSettingsBinder(ConfigurableEnvironment environment, ListableBeanFactory beans) {
        return SettingsBinder.inApplication(environment, beans);
    }

    @Bean
    BoundProperties orderTimeoutProperties(SettingsBinder binder) {
        return new BoundProperties(binder.bind(OrderTimeoutProperties.class));
    }

    @Bean
    @DependsOn("orderTimeoutPaymentCheckChoice") // So that a wrong setting stops the start before any table is made.
    SqlStores orderTimeoutStores(
            DatabaseSettings database, OrderTimeoutProperties settings, Optional<ClockOverride> clock) {
        return SqlStores.open(database.withSchemaMode(settings.schema()), clock.map(ClockOverride::clock));
    }

    @Bean
    Contexts orderTimeoutContexts(ObjectProvider<ContextCarrier> carriers) {
        return new Contexts(carriers);
    }

    @Bean
    HealthCheck orderTimeoutStoreCheck(SqlStores stores) {
        return stores.healthCheck();
    }

    @Bean
    Listeners orderTimeoutListeners(
            ObjectProvider<ChangeListener> changes, ObjectProvider<CallListener> calls, SqlStores stores) {
        return new Listeners(changes, calls, stores);
    }
}

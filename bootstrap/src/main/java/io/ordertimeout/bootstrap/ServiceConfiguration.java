package io.ordertimeout.bootstrap;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.adapter.web.api.ApiConfiguration;
import io.ordertimeout.adapter.web.client.HttpClientConfiguration;
import io.ordertimeout.adapter.web.dashboard.DashboardConfiguration;
import io.ordertimeout.bootstrap.settings.SettingsConfiguration;
import java.time.Clock;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** The service: the auto-configured starter, plus the HTTP API, the dashboard and the clients that call the shop. */
@SpringBootConfiguration(proxyBeanMethods = false)
@EnableAutoConfiguration
@Import({
    SettingsConfiguration.class,
    ApiConfiguration.class,
    DashboardConfiguration.class,
    HttpClientConfiguration.class,
    ReadyLogger.class
})
class ServiceConfiguration {
    /** The database's clock, for the web adapter. {@link SqlStores} closes it, so Spring must not. */
    @Bean(destroyMethod = "")
    Clock clock(SqlStores stores) {
        return stores.clock();
    }
}

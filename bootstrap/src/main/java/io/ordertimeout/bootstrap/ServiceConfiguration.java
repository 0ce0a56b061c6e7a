package io.ordertimeout.bootstrap;

import io.ordertimeout.adapter.persistence.database.DatabaseAccess;
import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.web.api.ApiConfiguration;
import io.ordertimeout.adapter.web.client.HttpClientConfiguration;
import io.ordertimeout.adapter.web.dashboard.DashboardConfiguration;
import io.ordertimeout.application.status.Cures;
import io.ordertimeout.bootstrap.settings.SettingsConfiguration;
import io.ordertimeout.spring.engine.CureTexts;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;

/** The jar: an application with the starter and a pool of its own, plus the HTTP API, the dashboard and the clients that call the shop. */
@SpringBootConfiguration(proxyBeanMethods = false)
@EnableAutoConfiguration
@Import({
    SettingsConfiguration.class,
    UseCaseConfiguration.class,
    ApiConfiguration.class,
    DashboardConfiguration.class,
    HttpClientConfiguration.class,
    ReadyLogger.class
})
class ServiceConfiguration {

    @Bean
    DatabaseAccess database(DatabaseSettings settings) {
        return settings.connect();
    }

    @Bean
    PlatformTransactionManager transactionManager(DatabaseAccess database) {
        return new JdbcTransactionManager(database.dataSource());
    }

    @Bean
    Cures cures() {
        return CureTexts.load(ServiceConfiguration.class);
    }
}

package io.ordertimeout.bootstrap.settings;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.web.api.ApiAccess;
import io.ordertimeout.adapter.web.dashboard.DashboardSettings;
import io.ordertimeout.spring.settings.OrderTimeoutProperties;
import io.ordertimeout.spring.settings.SettingsBinder;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.ConfigurableEnvironment;

/** Gives the starter its database, and the web adapter its API keys and the dashboard's settings. */
@Configuration(proxyBeanMethods = false)
public class SettingsConfiguration {
    @Bean
    SettingsBinder settingsBinder(ConfigurableEnvironment environment) {
        return new SettingsBinder(environment, List.of(OrderTimeoutProperties.class, ServiceProperties.class));
    }

    @Bean
    ServiceSettings serviceSettings(SettingsBinder binder, ConfigurableEnvironment environment) {
        return ServiceSettings.read(binder, environment);
    }

    @Bean
    DatabaseSettings databaseSettings(ServiceSettings settings) {
        return settings.database();
    }

    @Bean
    ApiAccess apiAccess(ServiceSettings settings) {
        return settings.access();
    }

    @Bean
    DashboardSettings dashboardSettings(ServiceSettings settings) {
        return settings.dashboard();
    }

    @Bean
    UnusedDataFolderWarning unusedDataFolderWarning(ServiceSettings settings) {
        return new UnusedDataFolderWarning(settings);
    }
}

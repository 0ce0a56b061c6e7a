package io.ordertimeout.bootstrap;

import io.ordertimeout.adapter.persistence.database.DatabaseAccess;
import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.web.api.ApiConfiguration;
import io.ordertimeout.adapter.web.client.HttpClientConfiguration;
import io.ordertimeout.adapter.web.dashboard.DashboardConfiguration;
import io.ordertimeout.application.status.Cures;
import io.ordertimeout.bootstrap.settings.SettingsConfiguration;
import io.ordertimeout.spring.engine.CureTexts;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import io.ordertimeout.spring.engine.UseCases;
import io.ordertimeout.spring.settings.OrderTimeoutProperties;
import java.lang.reflect.RecordComponent;
import java.time.Clock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.support.BeanDefinitionBuilder;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;

/** The jar: an application with the starter and a pool of its own, plus the HTTP API, the dashboard and the clients that call the shop. */
@SpringBootConfiguration(proxyBeanMethods = false)
@EnableAutoConfiguration
@Import({
    SettingsConfiguration.class,
    ApiConfiguration.class,
    DashboardConfiguration.class,
    HttpClientConfiguration.class
})
class ServiceConfiguration {

    private static final Logger LOG = LoggerFactory.getLogger(ServiceConfiguration.class);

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

    @Bean
    Clock clock(OrderTimeoutEngine engine) {
        return engine.clock();
    }

    @Bean
    UseCases useCases(OrderTimeoutEngine engine) {
        return engine.useCases();
    }

    /** Makes each use case a bean, for the controllers. */
    @Bean
    static BeanDefinitionRegistryPostProcessor useCaseBeans() {
        return beans -> {
            for (RecordComponent useCase : UseCases.class.getRecordComponents()) {
                BeanDefinitionBuilder bean = BeanDefinitionBuilder.genericBeanDefinition()
                        .setFactoryMethodOnBean(useCase.getName(), "useCases");
                beans.registerBeanDefinition(useCase.getName(), bean.getBeanDefinition());
            }
        };
    }

    /** Logs the one line that says where the service listens, and what it runs on. */
    @Bean
    ApplicationListener<ApplicationReadyEvent> readyLogger(
            Environment environment,
            OrderTimeoutProperties settings,
            OrderTimeoutEngine engine,
            DatabaseSettings database) {
        String host = environment.getProperty("server.address", "");
        String contextPath = environment.getProperty("server.servlet.context-path", "");
        return ready -> LOG.info(
                "order-timeout is ready at http://{}:{}{}/ with the {} backend, on {} at {}",
                host.contains(":") ? "[" + host + "]" : host,
                environment.getProperty("local.server.port"),
                contextPath.strip().replaceFirst("/$", ""),
                settings.effectiveBackend().label(),
                engine.stores().product(),
                database);
    }
}

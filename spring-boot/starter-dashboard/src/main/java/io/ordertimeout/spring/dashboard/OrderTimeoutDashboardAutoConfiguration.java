package io.ordertimeout.spring.dashboard;

import io.ordertimeout.spring.DashboardAccess;
import io.ordertimeout.spring.autoconfigure.OrderTimeoutAutoConfiguration;
import io.ordertimeout.spring.engine.Engines;
import io.ordertimeout.spring.settings.OrderTimeoutProperties;
import jakarta.servlet.ServletContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.servlet.handler.AbstractHandlerMapping;

/** Mounts the engine's dashboard in an application that has Spring MVC 6.2 or later. Any other web application is told why it has none. */
@AutoConfiguration(after = OrderTimeoutAutoConfiguration.class)
@ConditionalOnWebApplication
@ConditionalOnBean(Engines.class)
public class OrderTimeoutDashboardAutoConfiguration {
    private static final Logger LOG = LoggerFactory.getLogger(OrderTimeoutDashboardAutoConfiguration.class);

    @Bean
    @ConditionalOnMissingBean(name = "orderTimeoutDashboardMapping")
    InitializingBean orderTimeoutDashboardWarning() {
        return () -> LOG.warn(
                "The dashboard is not served: it needs Spring MVC on Spring Boot 3.5 or later. Remove order-timeout-spring-boot-starter-dashboard, and use the bean OrderTimeoutOperations, or start the order-timeout jar on this database");
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
    @ConditionalOnClass(
            name = {
                "org.springframework.web.servlet.DispatcherServlet",
                // New in Spring 6.2.
                "org.springframework.http.converter.SmartHttpMessageConverter"
            })
    static class OnSpringMvc {
        @Bean
        Dashboards orderTimeoutDashboards(Engines engines, ServletContext servletContext) {
            Dashboards dashboards = new Dashboards(engines, servletContext);
            engines.addListener(dashboards);
            return dashboards;
        }

        @Bean
        DashboardHandlerMapping orderTimeoutDashboardMapping(
                Dashboards dashboards,
                OrderTimeoutProperties settings,
                ObjectProvider<DashboardAccess> access,
                @Qualifier("requestMappingHandlerMapping") AbstractHandlerMapping shopControllers) {
            String path = settings.dashboard().path();
            DashboardHandler handler = new DashboardHandler(path, dashboards, access.getIfAvailable(() -> {
                LOG.warn(
                        "Nobody is let into the dashboard at {}/. Declare a DashboardAccess bean, which says who is",
                        path);
                return request -> DashboardAccess.Level.NONE;
            }));
            return new DashboardHandlerMapping(path, handler, shopControllers);
        }

        @Bean
        DashboardHandlerAdapter orderTimeoutDashboardAdapter() {
            return new DashboardHandlerAdapter();
        }
    }
}

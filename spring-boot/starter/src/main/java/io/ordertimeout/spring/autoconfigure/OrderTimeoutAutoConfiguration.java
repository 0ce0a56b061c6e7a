package io.ordertimeout.spring.autoconfigure;

import io.ordertimeout.adapter.persistence.database.DatabaseAccess;
import io.ordertimeout.spring.OrderDatabases;
import io.ordertimeout.spring.OrderTimeoutOperations;
import io.ordertimeout.spring.OrderTimeouts;
import io.ordertimeout.spring.Timers;
import io.ordertimeout.spring.databases.EnginePerDatabase;
import io.ordertimeout.spring.engine.Engines;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import io.ordertimeout.spring.engine.ShopBeans;
import io.ordertimeout.spring.engine.SimulatedTime;
import io.ordertimeout.spring.routing.EngineDataSource;
import io.ordertimeout.spring.settings.OrderTimeoutProperties;
import io.ordertimeout.spring.settings.SettingsBinder;
import java.util.Map;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.transaction.PlatformTransactionManager;

/**
 * Makes the engine on the application's own database, and the beans that a shop injects. The jar is such an application too.
 *
 * <p>Its beans have names that start with {@code orderTimeout}, and none has a type that an application is likely to
 * inject, such as {@code Clock}.
 */
@AutoConfiguration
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
    ShopBeans orderTimeoutShopBeans(
            ConfigurableListableBeanFactory beans,
            Environment environment,
            OrderTimeoutProperties settings,
            Map<String, PlatformTransactionManager> all,
            ObjectProvider<PlatformTransactionManager> managers) {
        return ShopBeans.of(
                beans,
                environment,
                settings,
                TransactionManagerChoice.choose(all, managers.getIfUnique(), settings.transactionManager()));
    }

    /** After the application's own migrations: Flyway refuses to begin in a schema that has tables. The jar has a pool of its own. */
    @Bean
    @DependsOnDatabaseInitialization
    @ConditionalOnMissingBean(OrderDatabases.class)
    OrderTimeoutEngine orderTimeoutEngine(
            ShopBeans shop, Optional<DatabaseAccess> ownPool, Optional<SimulatedTime> time) {
        DataSource dataSource = shop.transactions().dataSource();
        Optional<EngineDataSource> target = EngineDataSource.ofDefaultTarget(dataSource);
        DatabaseAccess database = ownPool.orElseGet(() ->
                DatabaseAccess.shared(target.isPresent() ? target.get() : dataSource, DatabaseAccess.TABLE_PREFIX));
        return new OrderTimeoutEngine(database, target.map(shop::via).orElse(shop), time);
    }

    @Bean
    @DependsOnDatabaseInitialization
    @ConditionalOnBean(OrderDatabases.class)
    EnginePerDatabase orderTimeoutEngines(OrderDatabases databases, ShopBeans shop, Optional<SimulatedTime> time) {
        return new EnginePerDatabase(databases, shop, time);
    }

    @Bean
    OrderTimeouts orderTimeoutOrders(Engines engines) {
        return engines.orders();
    }

    @Bean
    Timers orderTimeoutTimers(Engines engines) {
        return engines.timers();
    }

    @Bean
    OrderTimeoutOperations orderTimeoutOperations(Engines engines) {
        return engines.operations();
    }
}

package io.ordertimeout.spring.autoconfigure;

import io.ordertimeout.adapter.persistence.database.DatabaseAccess;
import io.ordertimeout.spring.ContextCarrier;
import io.ordertimeout.spring.OrderTimeoutOperations;
import io.ordertimeout.spring.OrderTimeouts;
import io.ordertimeout.spring.Timers;
import io.ordertimeout.spring.calls.EngineOperations;
import io.ordertimeout.spring.calls.TransactionalOrderTimeouts;
import io.ordertimeout.spring.calls.TransactionalTimers;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import io.ordertimeout.spring.engine.ShopBeans;
import io.ordertimeout.spring.engine.SimulatedTime;
import io.ordertimeout.spring.engine.UseCases;
import io.ordertimeout.spring.settings.OrderTimeoutProperties;
import io.ordertimeout.spring.settings.SettingsBinder;
import io.ordertimeout.spring.support.Contexts;
import io.ordertimeout.spring.transaction.ShopTransactions;
import java.util.Map;
import java.util.Optional;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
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
    ShopTransactions orderTimeoutTransactions(
            OrderTimeoutProperties settings,
            Map<String, PlatformTransactionManager> all,
            ObjectProvider<PlatformTransactionManager> managers) {
        return TransactionManagerChoice.choose(all, managers.getIfUnique(), settings.transactionManager());
    }

    @Bean
    @ConditionalOnMissingBean
    DatabaseAccess orderTimeoutDatabase(ShopTransactions transactions) {
        return DatabaseAccess.shared(transactions.dataSource(), DatabaseAccess.TABLE_PREFIX);
    }

    @Bean
    Contexts orderTimeoutContexts(ObjectProvider<ContextCarrier> carriers) {
        return new Contexts(carriers);
    }

    @Bean
    ShopBeans orderTimeoutShopBeans(
            ConfigurableListableBeanFactory beans,
            Environment environment,
            OrderTimeoutProperties settings,
            ShopTransactions transactions,
            Contexts contexts) {
        return new ShopBeans(beans, environment, settings, transactions, contexts);
    }

    /** After the application's own migrations: Flyway refuses to begin in a schema that has tables. */
    @Bean
    @DependsOnDatabaseInitialization
    OrderTimeoutEngine orderTimeoutEngine(
            OrderTimeoutProperties settings, DatabaseAccess database, ShopBeans shop, Optional<SimulatedTime> time) {
        return new OrderTimeoutEngine(database, settings, shop, time);
    }

    @Bean
    OrderTimeouts orderTimeoutOrders(
            OrderTimeoutEngine engine, ShopBeans shop, ShopTransactions transactions, Contexts contexts) {
        UseCases all = engine.useCases();
        return new TransactionalOrderTimeouts(
                all.placeOrders(),
                all.manageOrders(),
                all.cancelOrder(),
                all.pauseTimeouts(),
                shop.inlineHandlers(),
                transactions,
                contexts,
                engine.clock());
    }

    @Bean
    OrderTimeoutOperations orderTimeoutOperations(OrderTimeoutEngine engine) {
        UseCases all = engine.useCases();
        return new EngineOperations(all.readStatus(), all.readDeliveries(), all.manageDeliveries());
    }

    @Bean
    Timers orderTimeoutTimers(OrderTimeoutEngine engine, ShopTransactions transactions, Contexts contexts) {
        return new TransactionalTimers(engine.useCases().manageTimers(), transactions, contexts, engine.clock());
    }
}

package io.ordertimeout.spring.autoconfigure;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.adapter.persistence.database.DatabaseSettings;
import io.ordertimeout.adapter.persistence.transaction.ApplicationTransactions;
import io.ordertimeout.application.order.ManageOrders;
import io.ordertimeout.application.order.PauseTimeouts;
import io.ordertimeout.application.order.PlaceOrders;
import io.ordertimeout.application.timer.ManageTimers;
import io.ordertimeout.domain.order.CancelOrder;
import io.ordertimeout.spring.OrderTimeouts;
import io.ordertimeout.spring.Timers;
import io.ordertimeout.spring.calls.Contexts;
import io.ordertimeout.spring.calls.TransactionalOrderTimeouts;
import io.ordertimeout.spring.calls.TransactionalTimers;
import io.ordertimeout.spring.handlers.Handlers;
import io.ordertimeout.spring.settings.OrderTimeoutProperties;
import java.util.Map;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.transaction.PlatformTransactionManager;

/** What the starter adds inside an application: that application's database, the public API, and its handlers. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnMissingBean(DatabaseSettings.class)
class ApplicationConfiguration {

    /** After the application's own migrations: Flyway refuses to begin in a schema that has tables. */
    @Bean
    @DependsOnDatabaseInitialization
    ApplicationTransactions orderTimeoutTransactions(
            Map<String, PlatformTransactionManager> all,
            ObjectProvider<PlatformTransactionManager> managers,
            OrderTimeoutProperties settings) {
        return TransactionManagerChoice.choose(all, managers.getIfUnique(), settings.transactionManager());
    }

    @Bean
    DatabaseSettings orderTimeoutDatabase(ApplicationTransactions transactions) {
        return DatabaseSettings.of(transactions);
    }

    @Bean
    OrderTimeouts orderTimeoutOrders(
            PlaceOrders placing,
            ManageOrders orders,
            CancelOrder cancelling,
            PauseTimeouts pausing,
            ApplicationTransactions transactions,
            Contexts contexts,
            SqlStores stores) {
        return new TransactionalOrderTimeouts(
                new TransactionalOrderTimeouts.UseCases(placing, orders, cancelling, pausing),
                transactions,
                contexts,
                stores.clock());
    }

    @Bean
    Timers orderTimeoutTimers(
            ManageTimers timers, ApplicationTransactions transactions, Contexts contexts, SqlStores stores) {
        return new TransactionalTimers(timers, transactions, contexts, stores.clock());
    }

    @Bean
    Handlers orderTimeoutHandlers(
            ConfigurableListableBeanFactory beans,
            Environment environment,
            OrderTimeoutProperties settings,
            ApplicationTransactions transactions,
            SqlStores stores,
            Contexts contexts) {
        return new Handlers(
                beans,
                settings.handlers().nameOr(environment.getProperty("spring.application.name")),
                settings.handlers(),
                transactions,
                stores.handlerDeliveries(),
                contexts);
    }
}

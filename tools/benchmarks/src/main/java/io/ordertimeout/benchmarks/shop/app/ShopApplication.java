package io.ordertimeout.benchmarks.shop.app;

import com.zaxxer.hikari.HikariDataSource;
import io.ordertimeout.benchmarks.http.LoopbackServer;
import io.ordertimeout.benchmarks.probe.CommitLog;
import io.ordertimeout.benchmarks.schedulers.TimeoutScheduler;
import io.ordertimeout.benchmarks.shop.ShopOrders;
import io.ordertimeout.benchmarks.shop.ShopSettings;
import io.ordertimeout.benchmarks.shop.extensions.ShopExtension;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionTemplate;

/** The shop with one of its variants. It runs until its process is ended. */
@EnableAutoConfiguration
public class ShopApplication {
    public static final String READY = "The shop is ready";

    public static void main(String[] args) {
        ConfigurableApplicationContext context = SpringApplication.run(ShopApplication.class, args);
        new LoopbackServer(
                context.getEnvironment().getRequiredProperty("server.port", Integer.class),
                context.getBean(ShopEndpoints.class));
        System.out.println(READY);
    }

    @Bean
    CommitLog commitLog() {
        return new CommitLog();
    }

    @Bean
    ShopOrders shopOrders(JdbcTemplate sql, TransactionTemplate transaction, CommitLog commits) {
        return new ShopOrders(sql, transaction, commits);
    }

    @Bean
    TimeoutScheduler timeoutScheduler(Environment environment, ShopOrders orders, ApplicationContext context)
            throws Exception {
        return TimeoutScheduler.start(
                Binder.get(environment).bind("shop", ShopSettings.class).get(), orders, context);
    }

    @Bean
    ShopEndpoints shopEndpoints(
            ShopOrders orders,
            TimeoutScheduler scheduler,
            CommitLog commits,
            TransactionTemplate transaction,
            HikariDataSource pool,
            ObjectProvider<ShopExtension> extension) {
        return new ShopEndpoints(orders, scheduler, commits, transaction, pool, extension);
    }
}

package io.ordertimeout.systemtests.testing.shop;

import com.zaxxer.hikari.HikariDataSource;
import io.ordertimeout.spring.autoconfigure.OrderTimeoutAutoConfiguration;
import javax.sql.DataSource;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** It declares its JDBC beans itself, since Spring Boot's on this class path would reach the jar's in-process tests too. */
@ImportAutoConfiguration(OrderTimeoutAutoConfiguration.class)
@Import({
    Breakpoints.class,
    Stock.class,
    StockHandler.class,
    CouponHandler.class,
    ShipmentHandler.class,
    ShopEndpoints.class
})
public class ShopApplication {
    static final String READY = "The shop is ready";

    public static void main(String[] args) {
        SpringApplication.run(ShopApplication.class, args);
        System.out.println(READY);
    }

    @Bean
    HikariDataSource dataSource(Environment environment) {
        return Binder.get(environment).bindOrCreate("shop.datasource", HikariDataSource.class);
    }

    @Bean
    JdbcTransactionManager transactionManager(DataSource dataSource) {
        return new JdbcTransactionManager(dataSource);
    }

    @Bean
    TransactionTemplate transactionTemplate(JdbcTransactionManager transactionManager) {
        return new TransactionTemplate(transactionManager);
    }

    @Bean
    JdbcTemplate jdbcTemplate(DataSource dataSource) {
        return new JdbcTemplate(dataSource);
    }
}

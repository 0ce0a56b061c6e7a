package io.ordertimeout.spring.autoconfigure;

import io.ordertimeout.domain.value.InvalidValueException;
import io.ordertimeout.spring.transaction.ShopTransactions;
import java.util.Map;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanWrapper;
import org.springframework.beans.PropertyAccessorFactory;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.AbstractPlatformTransactionManager;

/** Picks the application's transaction manager, and with it the data source that holds the tables. */
final class TransactionManagerChoice {

    private static final String SETTING = "order-timeout.transaction-manager";

    private TransactionManagerChoice() {}

    /** Takes the one that the setting names, else the only or the primary one. */
    static ShopTransactions choose(
            Map<String, PlatformTransactionManager> all,
            @Nullable PlatformTransactionManager unique,
            @Nullable String named) {
        if (all.isEmpty()) {
            throw new IllegalStateException(
                    "order-timeout needs a DataSource and a transaction manager, and the application has no such manager. Add spring-boot-starter-jdbc, and set spring.datasource.url.");
        }
        PlatformTransactionManager manager = named == null ? unique : all.get(named);
        if (manager == null) {
            throw new InvalidValueException(
                    SETTING,
                    "must name the transaction manager of the database that holds the orders, one of: "
                            + String.join(", ", all.keySet()));
        }
        if (manager instanceof AbstractPlatformTransactionManager standard
                && standard.getTransactionSynchronization()
                        == AbstractPlatformTransactionManager.SYNCHRONIZATION_NEVER) {
            throw new InvalidValueException(
                    SETTING,
                    "must name a transaction manager that the calls can join. This one has SYNCHRONIZATION_NEVER");
        }
        // The managers for JDBC, JPA and Hibernate each have this property, but share no type that declares it.
        BeanWrapper properties = PropertyAccessorFactory.forBeanPropertyAccess(manager);
        if (properties.isReadableProperty("dataSource")
                && properties.getPropertyValue("dataSource") instanceof DataSource dataSource) {
            return new ShopTransactions(manager, dataSource);
        }
        throw new InvalidValueException(
                SETTING,
                "must name a transaction manager for JDBC or JPA. "
                        + manager.getClass().getName() + " has no DataSource");
    }
}

package io.ordertimeout.adapter.persistence.database;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.beans.PropertyAccessorFactory;
import org.springframework.util.ClassUtils;

/** The database of the shop's application, through that application's pool. */
record SharedDatabase(DataSource dataSource, String tablePrefix, String place, int sharers) implements DatabaseAccess {

    /** Spring Boot's defaults, for a pool that does not tell. */
    private static final Pool UNKNOWN = new Pool(Pool.Kind.SHARED, 10, Duration.ofSeconds(30), () -> false);

    /** JDBC has no way to ask a pool for its size. The classes are named in text, since a shop has only one of them. */
    private record PoolType(String className, String sizeProperty, String inUseProperty) {}

    private static final List<PoolType> POOL_TYPES = List.of(
            new PoolType("com.zaxxer.hikari.HikariDataSource", "maximumPoolSize", "hikariPoolMXBean.activeConnections"),
            new PoolType("com.alibaba.druid.pool.DruidDataSource", "maxActive", "activeCount"),
            new PoolType("org.apache.tomcat.jdbc.pool.DataSource", "maxActive", "active"),
            new PoolType("org.apache.commons.dbcp2.BasicDataSource", "maxTotal", "numActive"));

    @Override
    public DataSource maintenanceDataSource() {
        return dataSource;
    }

    @Override
    public Pool pool() {
        return POOL_TYPES.stream()
                .flatMap(type -> poolOf(type).stream())
                .findFirst()
                .orElse(UNKNOWN);
    }

    @Override
    public String explain(Exception failure) {
        return SqlFailures.describe(failure)
                + "\nCheck that it is up, and that its user may create, alter and drop tables. Or have a DBA make them, and set order-timeout.schema=validate.";
    }

    @Override
    public void close() {}

    @Override
    public String toString() {
        return place;
    }

    /** Proxies and routing data sources unwrap to the pool behind them. */
    private Optional<Pool> poolOf(PoolType type) {
        try {
            Class<?> poolClass = ClassUtils.forName(type.className(), null);
            Object pool = poolClass.isInstance(dataSource) ? dataSource : dataSource.unwrap(poolClass);
            if (!poolClass.isInstance(pool)) {
                return Optional.empty();
            }
            int size = number(pool, type.sizeProperty());
            return size < 1
                    ? Optional.empty()
                    : Optional.of(new Pool(
                            Pool.Kind.SHARED,
                            Math.max(1, size / sharers),
                            UNKNOWN.longestWait(),
                            () -> number(pool, type.inUseProperty()) >= size));
        } catch (ClassNotFoundException | SQLException | RuntimeException ofAnotherType) {
            return Optional.empty();
        }
    }

    private static int number(Object pool, String property) {
        return (int) requireNonNull(
                PropertyAccessorFactory.forBeanPropertyAccess(pool).getPropertyValue(property));
    }
}

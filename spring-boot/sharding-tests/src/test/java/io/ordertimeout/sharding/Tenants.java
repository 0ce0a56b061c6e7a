package io.ordertimeout.sharding;

import com.baomidou.dynamic.datasource.DynamicRoutingDataSource;
import com.baomidou.dynamic.datasource.toolkit.DynamicDataSourceContextHolder;
import com.zaxxer.hikari.HikariDataSource;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.spring.OrderDatabases;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;

/** A database for each tenant, behind one of the routing data sources that shops use. The first tenant's is the default. */
final class Tenants implements OrderDatabases, AutoCloseable {

    enum Routing {
        DYNAMIC_DATASOURCE,
        SPRING,
        SPRING_BEHIND_LAZY_PROXY
    }

    final Set<String> declared = new CopyOnWriteArraySet<>();
    private final Map<Object, Object> pools = new ConcurrentHashMap<>();
    private final Routing routing;
    private final DynamicRoutingDataSource dynamic = new DynamicRoutingDataSource(List.of());
    private final AbstractRoutingDataSource spring = new AbstractRoutingDataSource() {
        @Override
        protected Object determineCurrentLookupKey() {
            return DynamicDataSourceContextHolder.peek();
        }
    };

    Tenants(Routing routing) {
        this.routing = routing;
    }

    Place add(String name, DatabaseServer server) {
        Place place = Place.on(server);
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(place.url());
        pool.setUsername(DatabaseServer.USER);
        pool.setPassword(DatabaseServer.PASSWORD);
        pool.setMinimumIdle(1);
        pool.setConnectionTimeout(1_000);
        if (pools.isEmpty()) {
            dynamic.setPrimary(name);
            spring.setDefaultTargetDataSource(pool);
        }
        pools.put(name, pool);
        dynamic.addDataSource(name, pool);
        spring.setTargetDataSources(pools);
        spring.afterPropertiesSet();
        declared.add(name);
        return place;
    }

    /** The routing then falls back to the default database. */
    void remove(String name) {
        declared.remove(name);
        dynamic.removeDataSource(name);
        pools.remove(name);
        spring.afterPropertiesSet();
    }

    DataSource dataSource() {
        return switch (routing) {
            case DYNAMIC_DATASOURCE -> dynamic;
            case SPRING -> spring;
            case SPRING_BEHIND_LAZY_PROXY -> new LazyConnectionDataSourceProxy(spring);
        };
    }

    Shop startShop(String... settings) {
        return Shop.start(
                context -> {
                    context.getBeanFactory().registerSingleton("dataSource", dataSource());
                    context.getBeanFactory().registerSingleton("tenants", this);
                },
                settings);
    }

    @Override
    public Set<String> names() {
        return declared;
    }

    @Override
    public String databaseOf(String orderId) {
        return DynamicDataSourceContextHolder.peek();
    }

    @Override
    public void runOn(String database, Runnable work) {
        DynamicDataSourceContextHolder.push(database);
        try {
            work.run();
        } finally {
            DynamicDataSourceContextHolder.poll();
        }
    }

    @Override
    public void close() {
        pools.values().forEach(pool -> ((HikariDataSource) pool).close());
    }
}

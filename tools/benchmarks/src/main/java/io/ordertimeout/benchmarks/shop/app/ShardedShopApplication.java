package io.ordertimeout.benchmarks.shop.app;

import com.zaxxer.hikari.HikariDataSource;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.benchmarks.http.LoopbackServer;
import io.ordertimeout.benchmarks.probe.CommitLog;
import io.ordertimeout.benchmarks.product.RequestBodies;
import io.ordertimeout.benchmarks.schedulers.NewOrders;
import io.ordertimeout.benchmarks.shop.ShopOrders;
import io.ordertimeout.benchmarks.shop.extensions.TimerHandlers;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import io.ordertimeout.spring.OnOrderCancelled;
import io.ordertimeout.spring.OrderDatabases;
import io.ordertimeout.spring.OrderTimeouts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * The shop with the starter on several databases. An order's id starts with its database's number and a dash. With {@code shop.routed-urls}
 * it routes by a thread's key. Otherwise its {@code DataSource} is Boot's: ShardingSphere's, or a plain pool.
 */
@EnableAutoConfiguration
public class ShardedShopApplication {

    public static final String DATABASES = "shop.databases";
    public static final String ROUTED_URLS = "shop.routed-urls";

    private static final ThreadLocal<@Nullable String> KEY = new ThreadLocal<>();

    private record Numbered(List<String> names) implements OrderDatabases {
        @Override
        public String databaseOf(String orderId) {
            return nameOf(orderId);
        }

        @Override
        public void runOn(String database, Runnable work) {
            withKey(database, work);
        }
    }

    static class Handler {
        private final ShopOrders shop;

        Handler(ShopOrders shop) {
            this.shop = shop;
        }

        @OnOrderCancelled
        public void cancelled(List<String> ids) {
            shop.cancel(ids);
        }
    }

    public static void main(String[] args) {
        ConfigurableApplicationContext context = SpringApplication.run(ShardedShopApplication.class, args);
        new LoopbackServer(
                context.getEnvironment().getRequiredProperty("server.port", Integer.class), (request, body) -> {
                    String[] pathAndValue = request.getPath().split("=", -1);
                    return switch (pathAndValue[0]) {
                        case "/v1/orders/batch" -> place(context, RequestBodies.parseBatch(body));
                        case "/probe?lullMillis" ->
                            context.getBean(CommitLog.class).drain(Long.parseLong(pathAndValue[1]));
                        case TimerHandlers.THREADS -> Long.toString(TimerHandlers.starterThreads());
                        default -> throw new IllegalArgumentException(request.getPath());
                    };
                });
        System.out.println(ShopApplication.READY);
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
    Handler handler(ShopOrders shop) {
        return new Handler(shop);
    }

    @Bean
    @ConditionalOnProperty(DATABASES)
    OrderDatabases databases(@Value("${" + DATABASES + "}") int count) {
        return new Numbered(IntStream.range(0, count).mapToObj(n -> "ds_" + n).toList());
    }

    @Bean
    @ConditionalOnProperty(ROUTED_URLS)
    DataSource dataSource(@Value("${" + ROUTED_URLS + "}") List<String> urls) {
        Map<Object, Object> pools = new HashMap<>();
        for (String url : urls) {
            HikariDataSource pool = new HikariDataSource();
            pool.setJdbcUrl(url);
            pool.setUsername(DatabaseServer.USER);
            pool.setPassword(DatabaseServer.PASSWORD);
            // Fifty full pools would be more than the server allows.
            pool.setMinimumIdle(urls.size() > 10 ? 1 : 10);
            pools.put("ds_" + pools.size(), pool);
        }
        AbstractRoutingDataSource routing = new AbstractRoutingDataSource() {
            @Override
            protected @Nullable Object determineCurrentLookupKey() {
                return KEY.get();
            }
        };
        routing.setTargetDataSources(pools);
        return routing;
    }

    /** A batch is for one database. */
    private static String place(ConfigurableApplicationContext context, List<OrderToPlace> batch) {
        withKey(nameOf(batch.get(0).id()), () -> {
            context.getBean(ShopOrders.class).insert(batch);
            context.getBean(OrderTimeouts.class).placeAll(NewOrders.of(batch));
        });
        return "";
    }

    private static String nameOf(String orderId) {
        return "ds_" + orderId.substring(0, orderId.indexOf('-'));
    }

    private static void withKey(String database, Runnable work) {
        String before = KEY.get();
        KEY.set(database);
        try {
            work.run();
        } finally {
            KEY.set(before);
        }
    }
}

package io.ordertimeout.sharding;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import io.ordertimeout.spring.NewOrder;
import io.ordertimeout.spring.OnOrderCancelled;
import io.ordertimeout.spring.OnOrderPaid;
import io.ordertimeout.spring.OnTimer;
import io.ordertimeout.spring.OrderTimeouts;
import io.ordertimeout.spring.TimerEvent;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** A shop whose order ids start with their shard's number. Its handlers are those of a shop with one database. */
record Shop(ConfigurableApplicationContext context) implements AutoCloseable {

    static final Duration HOUR = Duration.ofHours(1);
    static final Duration SOON = Duration.ofMillis(50);
    static final Duration PATIENCE = Duration.ofSeconds(60);

    @EnableAutoConfiguration
    static class Application {
        @Bean
        MeterRegistry meters() {
            return new SimpleMeterRegistry();
        }

        @Bean
        ObservationRegistry observations(MeterRegistry meters) {
            ObservationRegistry registry = ObservationRegistry.create();
            registry.observationConfig().observationHandler(new ObservationHandler<>() {
                @Override
                public boolean supportsContext(Observation.Context context) {
                    return true;
                }

                @Override
                public void onStop(Observation.Context context) {
                    Optional.ofNullable(context.getLowCardinalityKeyValue("database"))
                            .ifPresent(tag -> meters.counter("observed", "database", tag.getValue())
                                    .increment());
                }
            });
            return registry;
        }

        @Bean
        Stock stock(JdbcTemplate sql) {
            return new Stock(sql);
        }
    }

    static class Stock {
        final List<List<String>> lists = new CopyOnWriteArrayList<>();
        final Set<String> threads = ConcurrentHashMap.newKeySet();
        volatile boolean broken;
        private final JdbcTemplate sql;

        Stock(JdbcTemplate sql) {
            this.sql = sql;
        }

        @OnOrderCancelled
        void giveBack(List<String> ids) {
            ids.forEach(id -> sql.update(
                    "UPDATE shop_order SET returned = returned + 1 WHERE shard = ? AND id = ?", shardOf(id), id));
            if (broken) {
                throw new IllegalStateException("The warehouse is closed");
            }
            lists.add(ids);
            threads.add(Thread.currentThread().getName());
        }

        @OnOrderPaid(inline = true)
        void paid(String id) {
            sql.update("UPDATE shop_order SET returned = -1 WHERE shard = ? AND id = ?", shardOf(id), id);
        }

        @OnTimer("nudge")
        void nudge(TimerEvent event) {
            giveBack(List.of(event.key()));
        }
    }

    static int shardOf(String id) {
        return id.charAt(0) - '0';
    }

    static Shop start(Consumer<GenericApplicationContext> beans, String... settings) {
        ApplicationContextInitializer<GenericApplicationContext> initializer = beans::accept;
        return new Shop(new SpringApplicationBuilder(Application.class)
                .initializers(initializer)
                .properties(
                        "spring.main.banner-mode=off",
                        "spring.application.name=shop",
                        "logging.level.io.ordertimeout=info")
                .properties(settings)
                .registerShutdownHook(false)
                .run());
    }

    <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    OrderTimeouts timeouts() {
        return bean(OrderTimeouts.class);
    }

    Health health() {
        return context.getBean("timeoutsHealthIndicator", HealthIndicator.class).health();
    }

    void inTransaction(Runnable work) {
        new TransactionTemplate(bean(PlatformTransactionManager.class)).executeWithoutResult(status -> work.run());
    }

    void checkout(String id, Duration timeout) {
        checkout(NewOrder.of(id).timeout(timeout));
    }

    void checkout(NewOrder order) {
        inTransaction(() -> {
            bean(JdbcTemplate.class)
                    .update(
                            "INSERT INTO shop_order (id, shard, returned) VALUES (?, ?, 0)",
                            order.id(),
                            shardOf(order.id()));
            timeouts().place(order);
        });
    }

    @Override
    public void close() {
        context.close();
    }
}

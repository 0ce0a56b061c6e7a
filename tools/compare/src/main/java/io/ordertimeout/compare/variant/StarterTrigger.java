package io.ordertimeout.compare.variant;

import io.ordertimeout.adapter.persistence.database.DatabaseAccess;
import io.ordertimeout.adapter.redis.RedisSettings;
import io.ordertimeout.compare.measure.Contender.CancellationListener;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import io.ordertimeout.compare.shop.Shop;
import io.ordertimeout.compare.shop.Trigger;
import io.ordertimeout.spring.NewOrder;
import io.ordertimeout.spring.OrderTimeouts;
import io.ordertimeout.spring.PayResult;
import io.ordertimeout.spring.autoconfigure.OrderTimeoutAutoConfiguration;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import io.ordertimeout.spring.settings.Backend;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.AbstractEnvironment;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.transaction.PlatformTransactionManager;

/** A backend as a shop has it: the starter in the shop's pool and transactions, with a handler that takes a list. */
final class StarterTrigger implements Trigger {
    private final AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
    private final OrderTimeouts timeouts;
    private final Clock clock;

    StarterTrigger(Backend backend, @Nullable RedisSettings redis, Shop shop, CancellationListener listener) {
        context.setEnvironment(environment(backend, redis));
        context.registerBean(DatabaseAccess.class, shop::prefixedTables);
        context.registerBean(PlatformTransactionManager.class, shop::transactionManager);
        context.registerBean(CancellationHandler.class, () -> {
            Clock databaseClock = context.getBean(OrderTimeoutEngine.class).clock();
            return new CancellationHandler(shop.orders(), listener, databaseClock);
        });
        context.register(OrderTimeoutAutoConfiguration.class);
        context.refresh();
        this.timeouts = context.getBean(OrderTimeouts.class);
        this.clock = context.getBean(OrderTimeoutEngine.class).clock();
    }

    @Override
    public void placing(List<OrderToPlace> orders) {
        timeouts.placeAll(orders.stream()
                .map(order ->
                        NewOrder.of(order.id()).expiresAt(order.expiresAt()).metadata(order.metadata()))
                .toList());
    }

    @Override
    public boolean acceptPayment(String id) {
        return timeouts.pay(id, "payment-" + id) == PayResult.PAID;
    }

    @Override
    public Optional<Clock> ownClock() {
        return Optional.of(clock);
    }

    @Override
    public void close() {
        context.close();
    }

    /** Unlike the standard environment, this one reads no variable and no system property. */
    private static ConfigurableEnvironment environment(Backend backend, @Nullable RedisSettings redis) {
        Map<String, Object> settings = new HashMap<>();
        settings.put("order-timeout.backend", backend.label());
        // The warm-up pays many orders late, and each would be logged as a refund that nobody takes.
        settings.put("order-timeout.ignored-events", "order.refund_required");
        if (redis != null) {
            settings.put("order-timeout.redis.url", redis.url());
            settings.put("order-timeout.redis.key-prefix", redis.keyPrefix());
            settings.put("order-timeout.redis.configure-notifications", redis.configureNotifications());
        }
        ConfigurableEnvironment environment = new AbstractEnvironment() {};
        environment.getPropertySources().addFirst(new MapPropertySource("compare", settings));
        return environment;
    }
}

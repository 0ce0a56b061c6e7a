package io.ordertimeout.bootstrap.testing;

import io.ordertimeout.adapter.persistence.database.DatabaseAccess;
import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.web.client.HttpClientConfiguration;
import io.ordertimeout.application.delivery.ManageDeliveries;
import io.ordertimeout.application.delivery.ReadDeliveries;
import io.ordertimeout.application.feed.ReadFeed;
import io.ordertimeout.application.order.ManageOrders;
import io.ordertimeout.application.order.PauseTimeouts;
import io.ordertimeout.application.order.PlaceOrders;
import io.ordertimeout.application.search.Search;
import io.ordertimeout.application.status.ReadStatus;
import io.ordertimeout.application.timer.ManageTimers;
import io.ordertimeout.domain.order.CancelOrder;
import io.ordertimeout.spring.autoconfigure.OrderTimeoutAutoConfiguration;
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import java.time.Clock;
import java.util.Map;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.support.AbstractApplicationContext;
import org.springframework.context.support.DefaultLifecycleProcessor;
import org.springframework.core.env.MapPropertySource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;

/** The starter's wiring and the HTTP clients in this JVM, for tests that need neither the API nor {@code kill -9}. */
public class InProcessService implements AutoCloseable {
    private AnnotationConfigApplicationContext context;

    /** Opens the database and takes calls. Nothing fires until {@link #startBackgroundWork}. */
    protected final void open(DatabaseSettings database, Map<String, Object> settings) {
        context = new AnnotationConfigApplicationContext();
        context.getEnvironment().getPropertySources().addFirst(new MapPropertySource("test", settings));
        context.registerBean(DatabaseAccess.class, database::connect);
        context.registerBean(
                PlatformTransactionManager.class,
                () -> new JdbcTransactionManager(
                        context.getBean(DatabaseAccess.class).dataSource()));

        context.registerBean(
                AbstractApplicationContext.LIFECYCLE_PROCESSOR_BEAN_NAME, ManualStart.class, ManualStart::new);
        context.register(HttpClientConfiguration.class, OrderTimeoutAutoConfiguration.class);
        context.refresh();
    }

    protected final void startBackgroundWork() {
        context.start();
    }

    public final Clock clock() {
        return context.getBean(OrderTimeoutEngine.class).clock();
    }

    public final PlaceOrders placeOrders() {
        return context.getBean(OrderTimeoutEngine.class).useCases().placeOrders();
    }

    public final ManageOrders manageOrders() {
        return context.getBean(OrderTimeoutEngine.class).useCases().manageOrders();
    }

    public final CancelOrder cancelOrder() {
        return context.getBean(OrderTimeoutEngine.class).useCases().cancelOrder();
    }

    public final PauseTimeouts pauseTimeouts() {
        return context.getBean(OrderTimeoutEngine.class).useCases().pauseTimeouts();
    }

    public final ManageTimers manageTimers() {
        return context.getBean(OrderTimeoutEngine.class).useCases().manageTimers();
    }

    public final ReadFeed readFeed() {
        return context.getBean(OrderTimeoutEngine.class).useCases().readFeed();
    }

    public final ManageDeliveries manageDeliveries() {
        return context.getBean(OrderTimeoutEngine.class).useCases().manageDeliveries();
    }

    public final ReadDeliveries readDeliveries() {
        return context.getBean(OrderTimeoutEngine.class).useCases().readDeliveries();
    }

    public final Search search() {
        return context.getBean(OrderTimeoutEngine.class).useCases().search();
    }

    public final ReadStatus readStatus() {
        return context.getBean(OrderTimeoutEngine.class).useCases().readStatus();
    }

    /** It can be opened again. */
    @Override
    public final void close() {
        if (context != null) {
            context.close();
            context = null;
        }
    }

    private static final class ManualStart extends DefaultLifecycleProcessor {
        @Override
        public void onRefresh() {}
    }
}

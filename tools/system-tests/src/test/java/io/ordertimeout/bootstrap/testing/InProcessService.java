package io.ordertimeout.bootstrap.testing;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.adapter.persistence.database.DatabaseSettings;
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
import java.time.Clock;
import java.util.Map;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.support.AbstractApplicationContext;
import org.springframework.context.support.DefaultLifecycleProcessor;
import org.springframework.core.env.MapPropertySource;

/** The starter's wiring and the HTTP clients in this JVM, for tests that need neither the API nor {@code kill -9}. */
public class InProcessService implements AutoCloseable {
    private AnnotationConfigApplicationContext context;

    /** Opens the database and takes calls. Nothing fires until {@link #startBackgroundWork}. */
    protected final void open(DatabaseSettings database, Map<String, Object> settings) {
        context = new AnnotationConfigApplicationContext();
        context.getEnvironment().getPropertySources().addFirst(new MapPropertySource("test", settings));
        context.registerBean(DatabaseSettings.class, () -> database);

        context.registerBean(
                AbstractApplicationContext.LIFECYCLE_PROCESSOR_BEAN_NAME, ManualStart.class, ManualStart::new);
        context.register(DatabaseTime.class, HttpClientConfiguration.class, OrderTimeoutAutoConfiguration.class);
        context.refresh();
    }

    protected final void startBackgroundWork() {
        context.start();
    }

    public final Clock clock() {
        return context.getBean(SqlStores.class).clock();
    }

    public final PlaceOrders placeOrders() {
        return context.getBean(PlaceOrders.class);
    }

    public final ManageOrders manageOrders() {
        return context.getBean(ManageOrders.class);
    }

    public final CancelOrder cancelOrder() {
        return context.getBean(CancelOrder.class);
    }

    public final PauseTimeouts pauseTimeouts() {
        return context.getBean(PauseTimeouts.class);
    }

    public final ManageTimers manageTimers() {
        return context.getBean(ManageTimers.class);
    }

    public final ReadFeed readFeed() {
        return context.getBean(ReadFeed.class);
    }

    public final ManageDeliveries manageDeliveries() {
        return context.getBean(ManageDeliveries.class);
    }

    public final ReadDeliveries readDeliveries() {
        return context.getBean(ReadDeliveries.class);
    }

    public final Search search() {
        return context.getBean(Search.class);
    }

    public final ReadStatus readStatus() {
        return context.getBean(ReadStatus.class);
    }

    /** It can be opened again. */
    @Override
    public final void close() {
        if (context != null) {
            context.close();
            context = null;
        }
    }

    static final class DatabaseTime {
        @Bean(destroyMethod = "")
        Clock clock(SqlStores stores) {
            return stores.clock();
        }
    }

    private static final class ManualStart extends DefaultLifecycleProcessor {
        @Override
        public void onRefresh() {}
    }
}

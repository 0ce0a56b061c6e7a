package io.ordertimeout.adapter.web.testing;

import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.when;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.ordertimeout.adapter.web.api.ApiAccess;
import io.ordertimeout.adapter.web.api.ApiConfiguration;
import io.ordertimeout.adapter.web.dashboard.DashboardConfiguration;
import io.ordertimeout.adapter.web.dashboard.DashboardSettings;
import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryId;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.delivery.ManageDeliveries;
import io.ordertimeout.application.delivery.ReadDeliveries;
import io.ordertimeout.application.feed.ReadFeed;
import io.ordertimeout.application.order.ManageOrders;
import io.ordertimeout.application.order.PauseTimeouts;
import io.ordertimeout.application.order.PlaceOrders;
import io.ordertimeout.application.search.Search;
import io.ordertimeout.application.status.ReadStatus;
import io.ordertimeout.application.testing.UseCases;
import io.ordertimeout.application.timer.ManageTimers;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.order.CancelOrder;
import io.ordertimeout.domain.order.PlacedOrder;
import jakarta.servlet.Filter;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.test.context.bean.override.mockito.MockitoBean;
import org.springframework.test.web.servlet.setup.MockMvcBuilders;
import org.springframework.web.context.WebApplicationContext;

/**
 * The API in MockMvc, behind its filters and without API keys. Orders, timers and the pause are real, over stores in
 * memory that are empty at the start of each test. The use cases that search, or read the feed and the deliveries, are
 * mocks.
 */
@SpringBootTest(
        classes = ApiTest.Service.class,
        properties = {"spring.main.banner-mode=off", "logging.level.root=warn"})
public abstract class ApiTest {
    @MockitoBean
    protected Search search;

    @MockitoBean
    protected ReadFeed feed;

    @MockitoBean
    protected ReadDeliveries history;

    @MockitoBean
    protected ManageDeliveries deliveries;

    @MockitoBean
    protected ReadStatus status;

    protected UseCases service;
    protected Api api;

    @SpringBootConfiguration(proxyBeanMethods = false)
    @EnableAutoConfiguration
    @Import({ApiConfiguration.class, DashboardConfiguration.class})
    static class Service {
        private final UseCases useCases = new UseCases();

        @Bean
        MeterRegistry metrics() {
            return new SimpleMeterRegistry();
        }

        @Bean
        UseCases useCases() {
            return useCases;
        }

        @Bean
        Clock clock() {
            return useCases.clock;
        }

        @Bean
        PlaceOrders placeOrders() {
            return useCases.placeOrders;
        }

        @Bean
        ManageOrders manageOrders() {
            return useCases.orders;
        }

        @Bean
        CancelOrder cancelOrder() {
            return useCases.cancelOrder;
        }

        @Bean
        ManageTimers manageTimers() {
            return useCases.timers;
        }

        @Bean
        PauseTimeouts pauseTimeouts() {
            return useCases.pause;
        }

        @Bean
        ApiAccess access(@Value("${keys:}") List<String> keys, @Value("${read-only-keys:}") List<String> readOnlyKeys) {
            return new ApiAccess(keys, readOnlyKeys);
        }

        @Bean
        DashboardSettings dashboardSettings() {
            return new DashboardSettings(null);
        }
    }

    @BeforeEach
    void reset(WebApplicationContext context) {
        service = context.getBean(UseCases.class);
        service.stores.clear();
        api = new Api(
                MockMvcBuilders.webAppContextSetup(context)
                        .addFilters(context.getBean("springSecurityFilterChain", Filter.class))
                        .build(),
                Map.of());
        when(history.ofOrder(any()))
                .thenAnswer(call -> service.orders.find(call.getArgument(0)).map(this::eventsOf));
    }

    private List<ReadDeliveries.EventDeliveries> eventsOf(PlacedOrder placed) {
        return service.stores.events().stream()
                .filter(event -> event instanceof Event.OfOrder of
                        && of.order().order().id().equals(placed.order().id()))
                .map(event -> new ReadDeliveries.EventDeliveries(
                        event,
                        List.of(new Delivery(
                                new DeliveryId(event.position(), "shop"),
                                event.id(),
                                DeliveryStatus.PENDING,
                                0,
                                event.timestamp(),
                                null))))
                .toList();
    }
}

package io.ordertimeout.bootstrap;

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
import io.ordertimeout.spring.engine.OrderTimeoutEngine;
import java.time.Clock;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The engine's use cases and its clock as beans, for the web adapter. */
@Configuration(proxyBeanMethods = false)
class UseCaseConfiguration {

    @Bean
    Clock clock(OrderTimeoutEngine engine) {
        return engine.clock();
    }

    @Bean
    PlaceOrders placeOrders(OrderTimeoutEngine engine) {
        return engine.useCases().placeOrders();
    }

    @Bean
    ManageOrders manageOrders(OrderTimeoutEngine engine) {
        return engine.useCases().manageOrders();
    }

    @Bean
    CancelOrder cancelOrder(OrderTimeoutEngine engine) {
        return engine.useCases().cancelOrder();
    }

    @Bean
    ManageTimers manageTimers(OrderTimeoutEngine engine) {
        return engine.useCases().manageTimers();
    }

    @Bean
    PauseTimeouts pauseTimeouts(OrderTimeoutEngine engine) {
        return engine.useCases().pauseTimeouts();
    }

    @Bean
    Search search(OrderTimeoutEngine engine) {
        return engine.useCases().search();
    }

    @Bean
    ReadFeed readFeed(OrderTimeoutEngine engine) {
        return engine.useCases().readFeed();
    }

    @Bean
    ReadDeliveries readDeliveries(OrderTimeoutEngine engine) {
        return engine.useCases().readDeliveries();
    }

    @Bean
    ManageDeliveries manageDeliveries(OrderTimeoutEngine engine) {
        return engine.useCases().manageDeliveries();
    }

    @Bean
    ReadStatus readStatus(OrderTimeoutEngine engine) {
        return engine.useCases().readStatus();
    }
}

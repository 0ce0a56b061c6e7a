package io.ordertimeout.spring.engine;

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

/** The use cases of one database, plugged into its stores. They work whether or not the engine's workers run. */
public record UseCases(
        PlaceOrders placeOrders,
        ManageOrders manageOrders,
        CancelOrder cancelOrder,
        ManageTimers manageTimers,
        PauseTimeouts pauseTimeouts,

        Search search,
        ReadFeed readFeed,
        ReadDeliveries readDeliveries,
        ManageDeliveries manageDeliveries,
        ReadStatus readStatus) {}

package io.ordertimeout.benchmarks.schedulers;

import io.ordertimeout.benchmarks.shop.ShopOrders;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import io.ordertimeout.spring.OnOrderCancelled;
import io.ordertimeout.spring.OrderTimeouts;
import java.util.List;

/** The starter, as its guide shows it. */
abstract class StarterScheduler implements TimeoutScheduler {
    private final OrderTimeouts timeouts;

    static final class WithListHandler extends StarterScheduler {
        private final ShopOrders shop;

        WithListHandler(ShopOrders shop, OrderTimeouts timeouts) {
            super(timeouts);
            this.shop = shop;
        }

        @OnOrderCancelled
        public void cancelled(List<String> ids) {
            shop.cancel(ids);
        }
    }

    static final class WithSingleHandler extends StarterScheduler {
        private final ShopOrders shop;

        WithSingleHandler(ShopOrders shop, OrderTimeouts timeouts) {
            super(timeouts);
            this.shop = shop;
        }

        @OnOrderCancelled
        public void cancelled(String id) {
            shop.cancel(id);
        }
    }

    private StarterScheduler(OrderTimeouts timeouts) {
        this.timeouts = timeouts;
    }

    @Override
    public void schedule(List<OrderToPlace> orders) {
        timeouts.placeAll(NewOrders.of(orders));
    }

    @Override
    public void scheduleInTransaction(OrderToPlace order) {
        timeouts.place(NewOrders.of(order));
    }
}

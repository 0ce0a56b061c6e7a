package io.ordertimeout.benchmarks.schedulers;

import io.ordertimeout.benchmarks.product.RequestBodies;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import io.ordertimeout.spring.NewOrder;
import java.util.List;

/** The benchmark's orders as the starter takes them. */
public final class NewOrders {
    private NewOrders() {}

    public static List<NewOrder> of(List<OrderToPlace> orders) {
        return orders.stream().map(NewOrders::of).toList();
    }

    static NewOrder of(OrderToPlace order) {
        return NewOrder.of(order.id())
                .expiresAt(order.expiresAt())
                .customerId(RequestBodies.CUSTOMER)
                .amount(RequestBodies.AMOUNT, RequestBodies.CURRENCY)
                .metadata(order.metadata());
    }
}

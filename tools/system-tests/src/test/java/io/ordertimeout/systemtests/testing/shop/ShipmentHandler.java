package io.ordertimeout.systemtests.testing.shop;

import io.ordertimeout.spring.OnOrderPaid;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;

/** Ships a paid order, inside the call that pays it. */
@ConditionalOnProperty("shop.shipments.enabled")
class ShipmentHandler {
    private final Stock stock;
    private final Breakpoints breakpoints;

    ShipmentHandler(Stock stock, Breakpoints breakpoints) {
        this.stock = stock;
        this.breakpoints = breakpoints;
    }

    @OnOrderPaid(inline = true)
    void paid(String id) {
        stock.ship(id);
        breakpoints.reach(Breakpoint.IN_INLINE_HANDLER);
        breakpoints.reachAfterCommit(Breakpoint.AFTER_PAYMENT_COMMIT);
    }
}

package io.ordertimeout.systemtests.testing.shop;

import io.ordertimeout.spring.OnOrderCancelled;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;

/** Gives back the coupon, order by order, in a group of its own. */
@ConditionalOnProperty(name = "shop.coupons.enabled", matchIfMissing = true)
class CouponHandler {
    private final Stock stock;
    private final Breakpoints breakpoints;
    private final String failFor;

    CouponHandler(Stock stock, Breakpoints breakpoints, @Value("${shop.coupons.fail-for:}") String failFor) {
        this.stock = stock;
        this.breakpoints = breakpoints;
        this.failFor = failFor;
    }

    @OnOrderCancelled(group = "coupons")
    void cancelled(String id) {
        stock.release(id, Item.COUPON);
        breakpoints.reach(Breakpoint.IN_SINGLE_HANDLER);
        if (id.equals(failFor)) {
            throw new IllegalStateException("out of order");
        }
    }
}

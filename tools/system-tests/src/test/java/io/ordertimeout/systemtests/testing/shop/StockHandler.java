package io.ordertimeout.systemtests.testing.shop;

import io.ordertimeout.spring.OnOrderCancelled;
import java.util.List;

/** Gives back the tea, for many orders at once. */
record StockHandler(Stock stock, Breakpoints breakpoints) {

    @OnOrderCancelled
    void cancelled(List<String> ids) {
        ids.forEach(id -> stock.release(id, Item.TEA));
        breakpoints.reach(Breakpoint.IN_LIST_HANDLER);
        breakpoints.reachAfterCommit(Breakpoint.AFTER_HANDLER_COMMIT);
    }
}

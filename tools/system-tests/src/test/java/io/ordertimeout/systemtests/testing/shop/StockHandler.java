package io.ordertimeout.systemtests.testing.shop;

import io.ordertimeout.spring.OnOrderCancelled;
import java.util.List;
import org.springframework.beans.factory.annotation.Value;

/** Gives back the tea, for many orders at once. */
class StockHandler {
    private final Stock stock;
    private final Breakpoints breakpoints;
    private final String haltFor;

    StockHandler(Stock stock, Breakpoints breakpoints, @Value("${shop.tea.halt-for:}") String haltFor) {
        this.stock = stock;
        this.breakpoints = breakpoints;
        this.haltFor = haltFor;
    }

    @OnOrderCancelled
    void cancelled(List<String> ids) {
        for (String id : ids) {
            stock.release(id, Item.TEA);
            if (id.equals(haltFor)) {
                // As a crash in native code would: no exception, no shutdown hook, and nothing in the log.
                Runtime.getRuntime().halt(1);
            }
        }
        breakpoints.reach(Breakpoint.IN_LIST_HANDLER);
        breakpoints.reachAfterCommit(Breakpoint.AFTER_HANDLER_COMMIT);
    }
}

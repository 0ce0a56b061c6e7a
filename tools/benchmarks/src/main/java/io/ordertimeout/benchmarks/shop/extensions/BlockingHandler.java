package io.ordertimeout.benchmarks.shop.extensions;

import io.ordertimeout.spring.OnOrderCancelled;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.core.annotation.Order;

/** Joins the shop's group of cancellation handlers and never returns, so that its events stay under way. */
public final class BlockingHandler implements ShopExtension {
    /** Gives the ids of the orders that it holds, one on each line. */
    public static final String HELD = "/held";

    private final Set<String> held = ConcurrentHashMap.newKeySet();

    /** It runs before the shop's own handler, whose row locks could stop the other shop before the kill. */
    @Order(0)
    @OnOrderCancelled
    public void cancelled(List<String> ids) throws InterruptedException {
        held.addAll(ids);
        try {
            Thread.sleep(Long.MAX_VALUE);
        } finally {
            ids.forEach(held::remove);
        }
    }

    @Override
    public String answer(String path, String body) {
        return String.join("\n", held);
    }
}

package io.ordertimeout.benchmarks.shop.extensions;

import io.ordertimeout.spring.OnOrderPaid;
import io.ordertimeout.spring.OrderTimeouts;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionTemplate;

/** Leaves the shop's own write to an inline handler. */
public class TimedCallsWithInlineHandler extends TimedCalls {
    private volatile @Nullable Thread caller;

    TimedCallsWithInlineHandler(OrderTimeouts timeouts, JdbcTemplate sql, TransactionTemplate transaction) {
        super(timeouts, sql, transaction);
    }

    @Override
    public String answer(String path, String body) {
        caller = Thread.currentThread();
        return super.answer(path, body);
    }

    @OnOrderPaid(inline = true)
    public void paid(String id) {
        // On another thread the write would not be timed.
        if (!Thread.currentThread().equals(caller)) {
            throw new IllegalStateException("The handler did not run inline for " + id);
        }
        insertEvent(id);
    }
}

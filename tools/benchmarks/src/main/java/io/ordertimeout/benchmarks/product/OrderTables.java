package io.ordertimeout.benchmarks.product;

import io.ordertimeout.benchmarks.environment.Checks;
import io.ordertimeout.benchmarks.environment.TrialStorage;
import io.ordertimeout.benchmarks.environment.Waits;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** What the product's or the shop's tables hold, read apart from the process that writes them. */
public record OrderTables(TrialStorage storage, String orderTable, String statusColumn, String countEvents) {
    private static final String CANCELLED_STATES = "'CANCELLED', 'CANCEL_REQUESTED', 'CANCEL_UNVERIFIED'";
    private static final String OPEN = " NOT IN ('PAID', " + CANCELLED_STATES + ")";

    public static OrderTables ofProduct(TrialStorage storage) {
        return new OrderTables(
                storage,
                "order_timeout_orders",
                "state",
                "SELECT COALESCE(SUM(event_count), 0) FROM order_timeout_event_batches");
    }

    public static OrderTables ofShop(TrialStorage storage) {
        return new OrderTables(storage, "shop_orders", "status", "SELECT COUNT(*) FROM shop_events");
    }

    public long pending() {
        return count(OPEN);
    }

    public long paid() {
        return count(" = 'PAID'");
    }

    public long cancelled() {
        return count(" IN (" + CANCELLED_STATES + ")");
    }

    public long events() {
        return storage.count(countEvents);
    }

    /** Waits until there are that many events, and fails if there are then more or fewer. */
    public void awaitEvents(long expected, Duration limit) {
        Waits.until(limit, () -> events() >= expected);
        Checks.same("Event rows", expected, events());
    }

    public List<String> stillOpen(List<String> ids) {
        String marks = String.join(",", Collections.nCopies(ids.size(), "?"));
        return storage.sql()
                .query(
                        "SELECT id FROM " + orderTable + " WHERE " + statusColumn + OPEN + " AND id IN (" + marks + ")",
                        (row, n) -> row.getString(1),
                        ids.toArray());
    }

    private long count(String condition) {
        return storage.count("SELECT COUNT(*) FROM " + orderTable + " WHERE " + statusColumn + condition);
    }
}

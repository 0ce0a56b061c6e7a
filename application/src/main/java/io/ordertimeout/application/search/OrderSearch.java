package io.ordertimeout.application.search;

import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.domain.port.OutboundPort;
import io.ordertimeout.domain.value.Page;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists and totals orders. */
@OutboundPort
public interface OrderSearch {
    /** A page is empty only at the end. An order that changes between two pages may show twice, or be missed. */
    Page<PlacedOrder> list(OrderCriteria criteria, @Nullable String cursor, int limit);

    /** Reads each order that ended in the range, and no other. */
    List<OrderTotal> totals(TimeRange closed);

    /**
     * How many pending orders have their deadline in the range, apart from those that await their payment check.
     *
     * @param now bounds the search: a deadline after it may be missed
     */
    long countDue(TimeRange deadline, Instant now);
}

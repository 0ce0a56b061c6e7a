package io.ordertimeout.benchmarks.parts;

import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import io.ordertimeout.compare.workload.OrderShape;
import io.ordertimeout.compare.workload.PlannedOrder;
import io.ordertimeout.compare.workload.Workloads;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** Hands out plain orders that wait for at least 15 minutes, and never the same id twice. */
final class FreshOrders {
    private final Iterator<PlannedOrder> plan;

    FreshOrders(long seed) {
        plan = new Workloads(seed, OrderShape.PLAIN).backlog(Integer.MAX_VALUE).iterator();
    }

    List<OrderToPlace> next(int count) {
        return Orders.of(Stream.generate(plan::next).limit(count)).toList();
    }
}

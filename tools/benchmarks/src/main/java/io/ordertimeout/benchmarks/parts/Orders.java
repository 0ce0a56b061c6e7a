package io.ordertimeout.benchmarks.parts;

import io.ordertimeout.compare.measure.Batches;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import io.ordertimeout.compare.workload.PlannedOrder;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Turns a plan into orders whose deadlines count from now. */
final class Orders {
    private Orders() {}

    static Stream<OrderToPlace> of(Stream<PlannedOrder> plan) {
        Instant now = Instant.ofEpochMilli(System.currentTimeMillis());
        return plan.map(order -> OrderToPlace.of(order, now));
    }

    static Stream<List<OrderToPlace>> inBatches(Stream<PlannedOrder> plan) {
        return Batches.of(of(plan));
    }
}

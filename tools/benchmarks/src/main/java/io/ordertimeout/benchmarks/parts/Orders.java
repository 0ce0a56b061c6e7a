package io.ordertimeout.benchmarks.parts;

import io.ordertimeout.compare.measure.Batches;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import io.ordertimeout.compare.workload.PlannedOrder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns a plan into orders whose deadlines count from now. */
final class Orders {
    private Orders() {}

    static Stream<OrderToPlace> of(Stream<PlannedOrder> plan) {
        Instant now = Instant.ofEpochMilli(System.currentTimeMillis());
        return plan.map(order -> OrderToPlace.of(order, now));
    }

    /** Gives them new deadlines, which begin after the lead and lie evenly over the span. */
    static List<OrderToPlace> dueOver(Duration span, Duration lead, List<PlannedOrder> plan) {
        long first = System.currentTimeMillis() + lead.toMillis();
        return IntStream.range(0, plan.size())
                .mapToObj(n -> new OrderToPlace(
                        plan.get(n).id(),
                        Instant.ofEpochMilli(first + span.toMillis() * n / plan.size()),
                        plan.get(n).metadata()))
                .toList();
    }

    static Stream<List<OrderToPlace>> inBatches(Stream<PlannedOrder> plan) {
        return Batches.of(of(plan));
    }
}

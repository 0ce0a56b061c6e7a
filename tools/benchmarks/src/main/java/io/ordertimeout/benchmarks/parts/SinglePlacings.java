package io.ordertimeout.benchmarks.parts;

import io.ordertimeout.benchmarks.environment.Waits;
import io.ordertimeout.benchmarks.http.LoopbackClient;
import io.ordertimeout.benchmarks.product.RequestBodies;
import io.ordertimeout.benchmarks.report.Samples;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Places one order at a time, up to 50 a second, as a shop's checkout goes on beside other work. */
final class SinglePlacings {

    private static final Duration PAUSE = Duration.ofMillis(20);

    record Placing(String id, Instant began, Duration took, Instant deadline) {}

    private final LoopbackClient http;
    private final Duration timeout;
    private int placed;

    SinglePlacings(LoopbackClient http, Duration timeout) {
        this.http = http;
        this.timeout = timeout;
    }

    List<Placing> until(Instant end, BooleanSupplier doneSooner) {
        List<Placing> placings = new ArrayList<>();
        while (Instant.now().isBefore(end) && !doneSooner.getAsBoolean()) {
            Instant began = Instant.now();
            OrderToPlace order =
                    new OrderToPlace("single-" + placed++, began.plus(timeout).truncatedTo(ChronoUnit.MILLIS), null);
            http.post("/v1/orders", RequestBodies.order(order));
            placings.add(new Placing(order.id(), began, Duration.between(began, Instant.now()), order.expiresAt()));
            Waits.rest(PAUSE);
        }
        return placings;
    }

    static Samples times(List<Placing> placings) {
        return new Samples(placings.stream().map(Placing::took).toList());
    }
}

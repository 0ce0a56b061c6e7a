package io.ordertimeout.benchmarks.schedulers;

import io.ordertimeout.benchmarks.http.LoopbackClient;
import io.ordertimeout.benchmarks.product.RequestBodies;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import java.util.List;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** What the feed and the webhook share: orders are placed in the jar over HTTP, and come back in its events. */
abstract class JarScheduler implements TimeoutScheduler {
    static final JsonMapper JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    record Event(Order data) {}

    record Order(String id) {}

    final LoopbackClient jar;

    JarScheduler(int port) {
        jar = new LoopbackClient(port);
    }

    @Override
    public void schedule(List<OrderToPlace> orders) {
        jar.post("/v1/orders/batch", RequestBodies.batch(orders));
    }
}

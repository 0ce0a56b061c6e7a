package io.ordertimeout.systemtests.soak;

import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.spring.settings.Backend;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each backend in turn starts over a large backlog and takes a burst, in a 256 MB heap. */
class BacklogSoak {
    private static final int PENDING = Integer.getInteger("soak.pending");
    private static final int BURST = Integer.getInteger("soak.burst");

    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_SLOW_TEST)
    void fitsASmallHeapOnEveryBackend(DatabaseProduct product) throws IOException {
        try (SmallHeapService shop = new SmallHeapService(product)) {
            shop.service.set("backend", Backend.POLLING.label()).start();
            shop.api.placeMany("waiting-", PENDING, Map.of("timeout", "1d"));
            for (Backend backend : Backend.values()) {
                shop.service.close();
                shop.service.set("backend", backend.label()).start();

                shop.placeBurst(backend.label(), BURST);

                List<Snapshot> ended = shop.awaitEndedOnce(backend.label(), BURST);
                await().atMost(Duration.ofMinutes(1))
                        .until(() -> shop.api
                                        .get("/v1/status")
                                        .expect(200)
                                        .get("pending")
                                        .asInt()
                                == PENDING);
                if (backend == Backend.REDIS) {
                    await().atMost(Duration.ofMinutes(5))
                            .until(() -> Long.parseLong(shop.redis.run("dbsize")) >= PENDING);
                }
                LimitsReport.add(
                        product,
                        "%s over %,d pending: a burst of %,d cancelled within %,d ms; %d threads at most",
                        backend.label(),
                        PENDING,
                        BURST,
                        SmallHeapService.drainMillis(ended),
                        shop.peakThreads());
            }
        }
    }
}

package io.ordertimeout.systemtests.soak;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.web.client.testing.Receiver;
import io.ordertimeout.systemtests.testing.Api;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Many orders share a deadline, a tenth are paid before it, and the receiver is slow. The soak runs it at full size. */
@Tag("slow")
class FlashSaleIT {
    private static final int ORDERS = Integer.getInteger("soak.burst", 5_000);

    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_SLOW_TEST)
    void fitsASmallHeap(DatabaseProduct product) throws IOException {
        try (Receiver receiver = Receiver.start().answer(Receiver.Answer.OK.after(Duration.ofMillis(200)));
                SmallHeapService shop = new SmallHeapService(product)) {
            shop.service
                    .set("webhooks.shop.url", receiver.url())
                    .set("webhooks.shop.secret", Receiver.SECRET)
                    .start();
            shop.placeBurst("A", ORDERS);

            Set<String> paid = IntStream.range(0, ORDERS / 10)
                    .parallel()
                    .mapToObj(i -> "A" + 10 * i)
                    .filter(id -> pay(shop.api, id))
                    .collect(toSet());

            List<Snapshot> ended = shop.awaitEndedOnce("A", ORDERS);
            assertThat(ended).allMatch(row -> row.status().equals(paid.contains(row.id()) ? "PAID" : "CANCELLED"));
            await().atMost(Duration.ofMinutes(1)).until(() -> !receiver.calls().isEmpty());
            LimitsReport.add(
                    product,
                    "Flash sale of %,d: %,d paid, the rest cancelled within %,d ms; %d threads at most; %s Redis commands over 100 ms",
                    ORDERS,
                    paid.size(),
                    SmallHeapService.drainMillis(ended),
                    shop.peakThreads(),
                    shop.redis.run("slowlog", "len"));
        }
    }

    /** On a busy machine the last payments may come too late. */
    private static boolean pay(Api api, String id) {
        Api.Answer answer = api.post("/v1/orders/" + id + "/pay", Map.of("paymentId", id));
        assertThat(answer.status()).as(answer.text()).isIn(200, 409);
        return answer.status() == 200;
    }
}

package io.ordertimeout.adapter.web.api;

import static io.ordertimeout.adapter.web.testing.Api.json;
import static io.ordertimeout.adapter.web.testing.Api.problem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.Mockito.when;

import io.ordertimeout.adapter.web.testing.Api;
import io.ordertimeout.adapter.web.testing.ApiTest;
import io.ordertimeout.application.feed.FeedCursor;
import io.ordertimeout.application.feed.FeedPage;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LimitsTest extends ApiTest {
    @Test
    void aBatchHoldsAThousandOrders() {
        problem(api.post("/v1/orders/batch", batch("many", 1001, "{}")), 400, "batch_too_large");
        api.get("/v1/orders/many-0").expect(404);
    }

    @Test
    void oversizedBodiesAreRefused() {
        problem(api.post("/v1/orders", json("{'id':'big'}") + " ".repeat(128 * 1024)), 413, "body_too_large");
        problem(api.post("/v1/orders/batch", " ".repeat(33 * 1024 * 1024)), 413, "body_too_large");
        problem(
                api.post("/v1/orders/batch", batch("long", 1, "{'a':'" + "x".repeat(200_000) + "'}")),
                413,
                "body_too_large");
        problem(
                api.post("/v1/orders", json("{'id':'deep','metadata':{'a':" + "[".repeat(100_000))),
                413,
                "body_too_large");
    }

    @Test
    void waitingReadersAreCappedAndLeaveRoomForOthers() {
        CountDownLatch eventComes = new CountDownLatch(1);
        when(feed.read(any(), any(), anyInt(), any())).thenAnswer(call -> {
            if (!call.<Duration>getArgument(3).isZero()) {
                eventComes.await();
            }
            return new FeedPage.Events(List.of(), new FeedCursor(0, 0, null));
        });
        List<CompletableFuture<Api.Answer>> readers = IntStream.range(0, 103)
                .mapToObj(n -> CompletableFuture.supplyAsync(
                        () -> api.get("/v1/events?limit=10&wait=30s"), work -> new Thread(work).start()))
                .toList();
        try {
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> readers.stream().filter(Future::isDone).count() >= 3);
            api.get("/v1/events?limit=1000").expect(200);
        } finally {
            eventComes.countDown();
        }

        assertThat(readers.stream().map(CompletableFuture::join).filter(answer -> answer.status() != 200))
                .hasSize(3)
                .allSatisfy(answer -> {
                    problem(answer, 429, "too_busy");
                    assertThat(answer.headers().getFirst("Retry-After")).isNotNull();
                });
        api.get("/v1/events?wait=30s").expect(200);
    }

    private static String batch(String prefix, int orders, String metadata) {
        return json(IntStream.range(0, orders)
                .mapToObj(i -> "{'id':'" + prefix + "-" + i + "','timeout':'1h','metadata':" + metadata + "}")
                .collect(Collectors.joining(",", "{'orders':[", "]}")));
    }
}

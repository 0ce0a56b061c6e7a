package io.ordertimeout.bootstrap.api;

import static io.ordertimeout.bootstrap.api.Calls.each;
import static io.ordertimeout.bootstrap.api.Calls.json;
import static io.ordertimeout.bootstrap.api.Calls.problem;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.bootstrap.api.Shared.Guarded;
import io.ordertimeout.bootstrap.testing.Api;
import java.io.ByteArrayInputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The service has 256 MB, and exits if it runs out. */
class LimitsIT {
    /** 8 KiB to the byte. One wide character makes the JVM hold all of it at two bytes each. */
    private static final String FULL = "{'a':'茶" + "x".repeat(8192 - 11) + "'}";

    private final Api api = Guarded.API;
    private final ExecutorService callers = Executors.newCachedThreadPool();

    @AfterEach
    void stillServes() {
        callers.shutdownNow();
        api.place(UUID.randomUUID().toString(), "1h");
    }

    @Test
    void fullBatchesAndPagesFromManyCallersAreServedOrToldToWait() {
        List<Api.Answer> batches =
                atOnce(6, caller -> api.post("/v1/orders/batch", batch("full" + caller % 3, 1000, FULL)));
        assertServedOrBusy(
                batches,
                reply -> assertThat(each(reply.get("results"), "/status"))
                        .hasSize(1000)
                        .isSubsetOf("201", "200"));

        List<Api.Answer> pages = atOnce(16, caller -> api.get("/v1/orders?limit=1000"));
        assertServedOrBusy(pages, reply -> assertThat(reply.get("items")).hasSize(1000));
    }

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
                api.post("/v1/orders/batch", batch("long", 1, "{'a':'" + "x".repeat(20_000_000) + "'}")),
                413,
                "body_too_large");
        problem(
                api.post("/v1/orders", json("{'id':'deep','metadata':{'a':" + "[".repeat(100_000))),
                413,
                "body_too_large");
    }

    @Test
    void millionsOfTokensAreNotKept() {
        String tokens = "[" + "{},".repeat(3_000_000) + "{}]";

        JsonNode results = api.post(
                        "/v1/orders/batch",
                        json("{'orders':[{'id':'t1','metadata':{'a':" + tokens + "}},{'id':'t2','remindBefore':"
                                + tokens + "},{'id':'t3'}]}"))
                .expect(200);

        assertThat(each(results.get("results"), "/status")).containsExactly("400", "400", "201");
    }

    @Test
    void hugeUnknownFieldsAndListsAreNotKept() {
        String unknown = "{'id':'u1','oops':[" + "[],".repeat(4_000_000) + "[]]}";
        String reminders = "{'id':'u2','remindBefore':[" + "'1s',".repeat(4_000_000) + "'1s']}";
        JsonNode results = api.post(
                        "/v1/orders/batch", json("{'orders':[" + unknown + "," + reminders + ",{'id':'u3'}]}"))
                .expect(200)
                .get("results");

        assertThat(each(results, "/status")).containsExactly("400", "400", "201");
    }

    @Test
    void aChunkedBodyHasTheSameLimits() throws Exception {
        assertThat(chunked("/v1/orders", json("{'id':'chunked'}"))).isEqualTo(201);
        assertThat(chunked("/v1/orders/batch", batch("chunked", 3, FULL))).isEqualTo(200);
        assertThat(chunked("/v1/orders", json("{'id':'endless'}") + " ".repeat(1024 * 1024)))
                .isEqualTo(413);
        assertThat(chunked("/v1/orders/batch", " ".repeat(33 * 1024 * 1024))).isEqualTo(413);
    }

    @Test
    void waitingReadersAreCappedAndLeaveRoomForOthers() {
        List<CompletableFuture<Api.Answer>> readers = new ArrayList<>();
        for (int i = 0; i < 103; i++) {
            readers.add(CompletableFuture.supplyAsync(
                    () -> api.get("/v1/events?types=timer.fired&kinds=wake&wait=30s"), callers));
        }
        await().atMost(Duration.ofSeconds(25))
                .until(() -> readers.stream().filter(Future::isDone).count() == 3);

        api.get("/v1/events?limit=1000").expect(200);
        api.put("/v1/timers/wake/up", json("{'delay':'1ms'}")).expect(201);

        List<Api.Answer> answers = readers.stream().map(CompletableFuture::join).toList();
        assertServedOrBusy(
                answers,
                reply -> assertThat(each(reply.get("items"), "/data/key")).containsExactly("up"));
        assertThat(answers.stream().filter(answer -> answer.status() == 200).count())
                .isEqualTo(100);
        api.get("/v1/events?types=order.reminder&wait=1ms").expect(200);
    }

    private static String batch(String prefix, int orders, String metadata) {
        return json(IntStream.range(0, orders)
                .mapToObj(i -> "{'id':'" + prefix + "-" + i + "','timeout':'1h','metadata':" + metadata + "}")
                .collect(Collectors.joining(",", "{'orders':[", "]}")));
    }

    private List<Api.Answer> atOnce(int count, IntFunction<Api.Answer> call) {
        return IntStream.range(0, count)
                .mapToObj(caller -> CompletableFuture.supplyAsync(() -> call.apply(caller), callers))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
    }

    private static void assertServedOrBusy(List<Api.Answer> answers, Consumer<JsonNode> served) {
        assertThat(answers.stream().map(Api.Answer::status)).contains(200).isSubsetOf(200, 429);
        for (Api.Answer answer : answers) {
            if (answer.status() == 200) {
                served.accept(answer.json());
            } else {
                problem(answer, 429, "too_busy");
                assertThat(answer.headers().firstValue("Retry-After")).isPresent();
            }
        }
    }

    private static int chunked(String path, String body) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(Guarded.SERVICE.url().resolve(path))
                .version(HttpClient.Version.HTTP_1_1)
                .header("Authorization", "Bearer " + Guarded.KEY)
                .POST(HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body.getBytes(UTF_8))))
                .build();
        return HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.discarding())
                .statusCode();
    }
}

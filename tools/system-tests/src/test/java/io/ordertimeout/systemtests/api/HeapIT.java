package io.ordertimeout.systemtests.api;

import static io.ordertimeout.systemtests.api.Calls.each;
import static io.ordertimeout.systemtests.api.Calls.json;
import static io.ordertimeout.systemtests.api.Calls.problem;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.systemtests.testing.Api;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The service has 256 MB, and exits if it runs out. */
@Tag("slow")
class HeapIT {
    /** 8 KiB to the byte. One wide character makes the JVM hold all of it at two bytes each. */
    private static final String FULL = "{'a':'茶" + "x".repeat(8192 - 11) + "'}";

    private final Api api = Shared.API;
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
    void aHugeStringIsNotKept() {
        problem(
                api.post("/v1/orders/batch", batch("long", 1, "{'a':'" + "x".repeat(20_000_000) + "'}")),
                413,
                "body_too_large");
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
}

package io.ordertimeout.bootstrap.api;

import static io.ordertimeout.bootstrap.api.Calls.each;
import static io.ordertimeout.bootstrap.api.Calls.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import io.ordertimeout.bootstrap.testing.Api;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OpenApiIT {
    private final Api api = Shared.Keyless.API;
    private final Described described = new Described(api);
    private final Set<String> seen = new TreeSet<>();

    @Test
    void everyDescribedSuccessIsRealAndRepliesConform() {
        callOrders();
        callTimersAndDeliveries();
        callWebhooks();
        try {
            call("POST /v1/timeouts/pause", "", "{'duration':'1m'}", 200);
            call("POST /v1/timeouts/pause", "", "{'duration':'1s','keepLonger':true}", 409);
            call("GET /v1/timeouts/resume-preview", "", null, 200);
            call("GET /v1/status", "", null, 200);
        } finally {
            call("POST /v1/timeouts/resume", "", null, 200);
        }
        call("GET /v1/activity", "", null, 200);
        call("GET /v1/dashboard", "", null, 200);
        call("GET /v1/currencies", "", null, 200);
        call("GET /v1/events", "?limit=1000", null, 200);
        call("GET /v1/events", "?after=999999999", null, 410);

        described
                .operations()
                .forEach((name, operation) -> operation.get("responses").propertyNames().stream()
                        .filter(status -> status.startsWith("2"))
                        .forEach(status -> assertThat(seen).contains(name + " " + status)));
    }

    @Test
    void theCheckCatchesAWrongReply() {
        Api.Answer real = api.post("/v1/orders", json("{'id':'doc-wrong'}"));

        for (String wrong : List.of("'version':'1'", "'version':1,'extra':1", "'edition':1")) {
            Api.Answer altered =
                    new Api.Answer(201, real.headers(), real.text().replace(json("'version':1"), json(wrong)));
            assertThat(described.faults("POST /v1/orders", altered)).as(wrong).isNotEmpty();
        }
    }

    @Test
    void examplesConform() {
        List<JsonNode> schemas = described.document().at("/components/schemas").findParents("example");

        assertThat(schemas)
                .isNotEmpty()
                .allSatisfy(schema -> assertThat(described.faults(schema, schema.get("example")))
                        .isEmpty());
    }

    @Test
    void everyRequestBodyHasAnExampleAndEveryCallASummaryAndATag() {
        assertThat(described.operations()).isNotEmpty().allSatisfy((name, operation) -> {
            assertThat(operation.propertyNames()).as(name).contains("summary", "tags");
            if (operation.has("requestBody")) {
                String schema = operation
                        .at("/requestBody/content/application~1json/schema/$ref")
                        .asString();
                assertThat(described.document().at(schema.substring(1)).has("example"))
                        .as(name)
                        .isTrue();
            }
        });
    }

    @Test
    void everyErrorCodeIsDescribedAndInTheManual() throws IOException {
        List<String> codes = Stream.of(ProblemCode.values())
                .map(code -> code.problem().code())
                .toList();
        Set<String> ofCalls = new HashSet<>(Set.of("not_found", "method_not_allowed", "not_acceptable"));
        described
                .document()
                .get("paths")
                .findValues("application/problem+json")
                .forEach(body -> ofCalls.addAll(body.get("examples").propertyNames()));

        assertThat(each(described.document().at("/components/schemas/ProblemCode/enum"), ""))
                .isEqualTo(codes);
        assertThat(ofCalls).containsExactlyInAnyOrderElementsOf(codes);
        assertThat(Files.readString(Path.of("../../docs/api.md")))
                .contains(codes.stream().map(code -> "`" + code + "`").toList());
    }

    private void callOrders() {
        String order =
                "{'id':'doc','timeout':'1h','customerId':7,'amount':1,'currency':'usd','metadata':{'a':1},'remindBefore':['1m']}";
        call("POST /v1/orders", "", order, 201);
        call("POST /v1/orders", "", order, 200);
        call("POST /v1/orders", "", "{'id':'doc'}", 409);
        call("POST /v1/orders", "", "{'oops':1}", 400);
        call("POST /v1/orders/batch", "", "{'orders':[{'id':'doc2'},{'id':'doc'},{}]}", 200);
        call("GET /v1/orders/{id}", "doc", null, 200);
        call("GET /v1/orders/{id}", "nobody", null, 404);
        call("PUT /v1/orders/{id}/expiry", "doc", "{'timeout':'2h'}", 200);
        call("PUT /v1/orders/{id}/amount", "doc", "{'amount':1799}", 200);
        call("POST /v1/orders/{id}/pay", "doc", "{'paymentId':'p1'}", 200);
        call("POST /v1/orders/{id}/pay", "doc", "{'paymentId':'p2'}", 409);
        call("POST /v1/orders/{id}/cancel", "doc", null, 409);
        call("POST /v1/orders/{id}/cancel", "doc2", null, 200);
        call("PUT /v1/orders/{id}/expiry", "doc2", "{'timeout':'2h'}", 409);
        String event = call("GET /v1/orders/{id}/events", "doc", null, 200)
                .json()
                .at("/items/0/id")
                .asString();
        call("GET /v1/events/{id}", event, null, 200);
        call("GET /v1/events/{id}", "evt_none", null, 404);
        call("GET /v1/summary", "", null, 200);
        call("GET /v1/orders", "?limit=1", null, 200);
        call("GET /v1/orders", "?limit=1000", null, 200);
    }

    private void callTimersAndDeliveries() {
        call("PUT /v1/timers/{kind}/{key}", "doomed/doc", "{'delay':'1h'}", 201);
        call("POST /v1/timers/{kind}/{key}/extend", "doomed/doc", "{'extendBy':'1h'}", 200);
        call("DELETE /v1/timers/{kind}/{key}", "doomed/doc", null, 200);
        call("POST /v1/timers/{kind}/{key}/extend", "doomed/doc", "{'extendBy':'1h'}", 409);
        call("PUT /v1/timers/{kind}/{key}", "doomed/doc", "{'fireAt':'2020-01-01T00:00:00Z','payload':{}}", 200);
        await().atMost(Duration.ofMinutes(1))
                .until(() -> api.get("/v1/timers/doomed/doc").text().contains("FIRED"));
        call("GET /v1/timers/{kind}/{key}", "doomed/doc", null, 200);
        call("DELETE /v1/timers/{kind}/{key}", "doomed/doc", null, 409);
        call("POST /v1/timers/{kind}/{key}/extend", "doomed/doc", "{'extendBy':'1h'}", 409);
        call("GET /v1/timers", "", null, 200);

        call("POST /v1/deliveries/{id}/replay", awaitDead(), null, 200);
        call("POST /v1/deliveries/replay", "", null, 200);
        call("DELETE /v1/deliveries/{id}", awaitDead(), null, 204);
        call("DELETE /v1/deliveries/{id}", "0-none", null, 404);
    }

    private void callWebhooks() {
        String replay = "POST /v1/webhooks/{name}/replay";
        call(replay, "shop", null, 200);
        call(replay, "shop", "{'since':'2999-01-01T00:00:00Z'}", 200);
        call(replay, "shop", "{'since':'yesterday'}", 400);
        call(replay, "shop", "{'since':'+999999999-01-01T00:00:00Z'}", 400);
        assertThat(api.post("/v1/webhooks/shop/replay?since=2999-01-01T00:00:00Z", null)
                        .expect(200)
                        .get("replayed")
                        .asInt())
                .isZero();
        call(replay, "retired", null, 409);
        call("POST /v1/deliveries/{id}/replay", "1-retired", null, 409);
        call("DELETE /v1/webhooks/{name}", "shop", null, 409);
        call("DELETE /v1/webhooks/{name}", "retired", null, 204);
        call("DELETE /v1/webhooks/{name}", "retired", null, 404);
        call(replay, "retired", null, 404);
    }

    private String awaitDead() {
        return await().atMost(Duration.ofMinutes(1))
                .until(
                        () -> call("GET /v1/deliveries", "?status=DEAD", null, 200)
                                .json()
                                .at("/items/0/id")
                                .asString(""),
                        id -> !id.isEmpty());
    }

    /** The argument stands for the path's variables, or follows a path that has none. */
    private Api.Answer call(String operation, String argument, String body, int status) {
        String[] parts = operation.split(" ", 2);
        String path = parts[1].contains("{") ? parts[1].replaceAll("\\{.*}", argument) : parts[1] + argument;
        Api.Answer answer = api.call(parts[0], path, body == null ? null : json(body));
        assertThat(answer.status()).as(answer.text()).isEqualTo(status);
        assertThat(described.faults(operation, answer)).as(operation).isEmpty();
        seen.add(operation + " " + status);
        return answer;
    }
}

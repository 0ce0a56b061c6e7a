package io.ordertimeout.systemtests.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Calls a service as a shop would. A call that gets no answer throws {@link UncheckedIOException}. */
public record Api(URI base, Map<String, String> headers) {
    public static final JsonMapper JSON = new JsonMapper();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public record Answer(int status, HttpHeaders headers, String text) {
        public JsonNode json() {
            return JSON.readTree(text);
        }

        /** The body, once the status is as expected. */
        public JsonNode expect(int expected) {
            assertThat(status).as(text).isEqualTo(expected);
            return json();
        }
    }

    public Api withHeader(String name, String value) {
        Map<String, String> all = new HashMap<>(headers);
        all.put(name, value);
        return new Api(base, all);
    }

    public Answer get(String path) {
        return call("GET", path, null);
    }

    public Answer post(String path, Object body) {
        return call("POST", path, body);
    }

    public Answer put(String path, Object body) {
        return call("PUT", path, body);
    }

    /** A string is sent as it is, null as no body, and anything else as JSON. */
    public Answer call(String method, String path, Object body) {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(base + path)).timeout(Duration.ofSeconds(40));
        if (body == null) {
            request.method(method, HttpRequest.BodyPublishers.noBody());
        } else {
            String text = body instanceof String raw ? raw : JSON.writeValueAsString(body);
            request.method(method, HttpRequest.BodyPublishers.ofString(text))
                    .header("Content-Type", "application/json");
        }
        headers.forEach(request::setHeader);
        try {
            HttpResponse<String> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
            return new Answer(response.statusCode(), response.headers(), response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    public JsonNode place(String id, String timeout) {
        return post("/v1/orders", Map.of("id", id, "timeout", timeout)).expect(201);
    }

    /** Places {@code <prefix>0} to {@code <prefix><count - 1>} in batches, each with these fields. */
    public void placeMany(String prefix, int count, Map<String, ?> fields) {
        for (int from = 0; from < count; from += 1_000) {
            List<Map<String, Object>> orders = new ArrayList<>();
            for (int i = from; i < Math.min(count, from + 1_000); i++) {
                Map<String, Object> order = new HashMap<>(fields);
                order.put("id", prefix + i);
                orders.add(order);
            }
            JsonNode results = post("/v1/orders/batch", Map.of("orders", orders))
                    .expect(200)
                    .get("results");
            assertThat(results.values())
                    .hasSize(orders.size())
                    .allMatch(result -> result.get("status").asInt() == 201);
        }
    }

    public JsonNode order(String id) {
        return get("/v1/orders/" + id).expect(200);
    }

    public JsonNode awaitStatus(String id, String status) {
        return await().atMost(Duration.ofSeconds(60))
                .until(() -> order(id), order -> order.get("status").asString().equals(status));
    }

    /** The whole feed, from its oldest event. */
    public List<JsonNode> events() {
        List<JsonNode> events = new ArrayList<>();
        JsonNode page = get("/v1/events?limit=1000").expect(200);
        while (events.addAll(page.get("items").values())) {
            page = get("/v1/events?limit=1000&after=" + page.get("next").asString())
                    .expect(200);
        }
        return events;
    }
}

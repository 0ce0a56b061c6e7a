package io.ordertimeout.adapter.web.api;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.ordertimeout.adapter.web.testing.Api;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The OpenAPI description that a service serves, with its objects closed so that an undescribed field is a fault. */
final class ApiDescription {
    private static final SchemaRegistry SCHEMAS = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

    private final JsonNode document;

    ApiDescription(Api api) {
        document = api.get("/v3/api-docs").expect(200);
        close(document);
    }

    JsonNode document() {
        return document;
    }

    /** Each call, by a name such as {@code GET /v1/orders/{id}}. */
    Map<String, JsonNode> operations() {
        Map<String, JsonNode> operations = new TreeMap<>();
        document.get("paths")
                .forEachEntry((path, item) -> item.forEachEntry((method, operation) -> {
                    if (operation.has("responses")) {
                        operations.put(method.toUpperCase(Locale.ROOT) + " " + path, operation);
                    }
                }));
        return operations;
    }

    /** How an answer differs from what the operation describes for its status, type and error code. */
    List<String> faults(String operation, Api.Answer answer) {
        JsonNode response = operations().get(operation).path("responses").path(Integer.toString(answer.status()));
        if (response.has("$ref")) {
            response = document.at(response.get("$ref").asString().substring(1));
        }
        if (answer.text().isEmpty() && response.isObject() && !response.has("content")) {
            return List.of();
        }
        JsonNode body =
                response.path("content").path(String.valueOf(answer.headers().getFirst("Content-Type")));
        if (body.isMissingNode()
                || (answer.status() >= 400
                        && !body.get("examples").has(answer.json().get("code").asString()))) {
            return List.of("not described: " + answer.text());
        }
        return faults(body.get("schema"), answer.json());
    }

    List<String> faults(JsonNode schema, JsonNode value) {
        ObjectNode root = (ObjectNode) schema.deepCopy();
        root.set("components", document.get("components"));
        return SCHEMAS
                .getSchema(root)
                .validate(value, context -> context.executionConfig(config -> config.formatAssertionsEnabled(true)))
                .stream()
                .map(Object::toString)
                .toList();
    }

    private static void close(JsonNode node) {
        node.forEach(ApiDescription::close);
        if (node.has("properties") && !node.has("oneOf")) {
            ((ObjectNode) node).put("additionalProperties", false);
        }
    }
}

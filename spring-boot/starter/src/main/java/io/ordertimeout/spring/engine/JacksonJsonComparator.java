package io.ordertimeout.spring.engine;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import io.ordertimeout.domain.value.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;

/** Whether two objects are the same JSON, whatever the order of their members. Digits count: 1.10 is not 1.1. It reads tokens, since a tree would turn numbers into values and lose their digits. */
final class JacksonJsonComparator implements BiPredicate<JsonObject, JsonObject> {
    private static final JsonFactory JSON = withLongNumbers(JsonFactory.builder()
            // Names in metadata are the shop's own, so a table of those seen would only grow.
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .build());

    private record Scalar(JsonToken type, String text) {}

    @Override
    public boolean test(JsonObject a, JsonObject b) {
        try (JsonParser first = JSON.createParser(a.text());
                JsonParser second = JSON.createParser(b.text())) {
            return read(first, first.nextToken()).equals(read(second, second.nextToken()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Jackson 2.15 began to refuse numbers of over 1,000 digits. The 2.13 of Spring Boot 2.7 has no limit to lift. */
    private static JsonFactory withLongNumbers(JsonFactory factory) {
        return factory.version().getMinorVersion() < 15
                ? factory
                : factory.setStreamReadConstraints(StreamReadConstraints.builder()
                        .maxNumberLength(Integer.MAX_VALUE)
                        .build());
    }

    private static Object read(JsonParser parser, JsonToken token) throws IOException {
        if (token == JsonToken.START_OBJECT) {
            Map<String, Object> members = new HashMap<>();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                members.put(name, read(parser, parser.nextToken()));
            }
            return members;
        }
        if (token == JsonToken.START_ARRAY) {
            List<Object> items = new ArrayList<>();
            for (JsonToken next = parser.nextToken(); next != JsonToken.END_ARRAY; next = parser.nextToken()) {
                items.add(read(parser, next));
            }
            return items;
        }
        return new Scalar(token, parser.getText());
    }
}

package io.ordertimeout.spring.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import org.jspecify.annotations.Nullable;

/** Writes and reads metadata and payloads. It has a mapper of its own, so the application's settings cannot change what is stored. */
public final class JsonText {

    private static final ObjectMapper MAPPER = new ObjectMapper()
            .findAndRegisterModules()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            // Or 1.50 would come back as 1.5.
            .setNodeFactory(new JsonNodeFactory(true));

    private JsonText() {}

    /** Minified JSON. A {@code String} is taken as JSON text, and its syntax is checked. */
    public static @Nullable String write(String field, @Nullable Object value) {
        try {
            return value == null
                    ? null
                    : MAPPER.writeValueAsString(value instanceof String text ? MAPPER.readTree(text) : value);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(
                    field + " must be a Map, a record or bean, or the text of a JSON object: " + e.getOriginalMessage(),
                    e);
        }
    }

    public static <T> @Nullable T read(String field, @Nullable String text, Class<T> type) {
        try {
            return text == null ? null : MAPPER.readValue(text, type);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(
                    field + " does not fit " + type.getName() + ": " + e.getOriginalMessage(), e);
        }
    }
}

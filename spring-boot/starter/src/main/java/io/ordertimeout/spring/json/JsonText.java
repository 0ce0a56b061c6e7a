package io.ordertimeout.spring.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.lang.reflect.Proxy;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads metadata and payloads. It has a mapper of its own, which is Jackson 2 on every Spring Boot, so neither
 * the application's settings nor an upgrade of its Spring Boot changes how a value is stored.
 */
public final class JsonText {

    private static final ObjectMapper MAPPER = new ObjectMapper()
            .findAndRegisterModules()
            .registerModules(new ImmutableBeansModule(), new OtherTreesModule())
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            // Or a time would come back in UTC.
            .enable(SerializationFeature.WRITE_DATES_WITH_ZONE_ID)
            .disable(DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
            // Or 1.50 would come back as 1.5.
            .setNodeFactory(new JsonNodeFactory(true));

    private JsonText() {}

    /**
     * Minified JSON. A {@code String} is taken as JSON text, and its syntax is checked. A record or bean is read back at
     * once, so that the caller hears of a fault which would otherwise fail a handler days later.
     */
    public static @Nullable String write(String field, @Nullable Object value) {
        if (value == null) {
            return null;
        }
        try {
            String text = MAPPER.writeValueAsString(value instanceof String json ? MAPPER.readTree(json) : value);
            if (text.startsWith("{") && isReadAsItsOwnClass(value)) {
                requireReadable(field, text, value.getClass());
            }
            return text;
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(
                    field + " must be a Map, a record or bean, or the text of a JSON object: " + e.getOriginalMessage(),
                    e);
        }
    }

    /** As a {@code String}, it is the text itself. */
    public static <T> @Nullable T read(String field, @Nullable String text, Class<T> type) {
        try {
            return text == null || type == String.class ? type.cast(text) : MAPPER.readValue(text, type);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(
                    field + " does not fit " + type.getName() + ": " + e.getOriginalMessage(), e);
        }
    }

    /** Nobody can name an anonymous class or a proxy's. */
    private static boolean isReadAsItsOwnClass(Object value) {
        Class<?> type = value.getClass();
        return !(value instanceof String
                || value instanceof Map
                || type.isAnonymousClass()
                || Proxy.isProxyClass(type));
    }

    private static void requireReadable(String field, String text, Class<?> type) {
        try {
            JsonNode written = MAPPER.readTree(text);
            JsonNode readBack = MAPPER.readTree(MAPPER.writeValueAsString(MAPPER.readValue(text, type)));
            written.fieldNames().forEachRemaining(name -> {
                if (valuesIn(readBack.path(name)) < valuesIn(written.get(name))) {
                    throw new IllegalArgumentException("\"" + name + "\" would be lost");
                }
            });
        } catch (JsonProcessingException | IllegalArgumentException e) {
            String cause = e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.getMessage();
            throw new IllegalArgumentException(
                    field + " would not come back as " + type.getName() + ": " + cause
                            + ".\nPass a Map, or give Jackson 2 a way to make that class: @JsonCreator, @JsonTypeInfo"
                            + " on an interface, or for Kotlin com.fasterxml.jackson.module:jackson-module-kotlin.",
                    e);
        }
    }

    /**
     * Counts what an unset field would not give. Comparing the JSON itself would refuse sound values at random: a set may
     * come back in another order, and a getter may read the clock.
     */
    private static int valuesIn(JsonNode node) {
        int count = node.isTextual() || node.booleanValue() || node.doubleValue() != 0 ? 1 : 0;
        for (JsonNode child : node) {
            count += valuesIn(child);
        }
        return count;
    }
}

package io.ordertimeout.domain.value;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * A shop's own JSON object: an order's {@code metadata} or a timer's {@code payload}. It is kept as text and never
 * interpreted, so every digit comes back intact. The constructor checks its limits; its syntax is the work of the JSON
 * library that wrote the text.
 *
 * @param text minified JSON
 */
public record JsonObject(String text) {

    public static final int MAX_BYTES = 8 * 1024;
    public static final int MAX_DEPTH = 100;

    private static final String FIELD = "metadata or payload";

    public JsonObject {
        if (!text.startsWith("{") || !text.endsWith("}")) {
            throw new InvalidValueException(FIELD, "must be a JSON object, such as {\"sku\": \"tea\"}");
        }
        if (depthOf(text) > MAX_DEPTH) {
            throw new InvalidValueException(FIELD, "must be nested at most " + MAX_DEPTH + " levels deep");
        }
        if (text.getBytes(StandardCharsets.UTF_8).length > MAX_BYTES) {
            throw new InvalidValueException(
                    FIELD, "must be at most 8 KiB as minified UTF-8; keep the rest in your own database");
        }
        Ids.requireStorable(FIELD, text);
    }

    /** The same as the constructor, with the field's own name in an error. */
    public static JsonObject of(String field, String text) {
        try {
            return new JsonObject(text);
        } catch (InvalidValueException e) {
            throw e.named(field);
        }
    }

    public static @Nullable JsonObject orNull(@Nullable String text) {
        return text == null ? null : new JsonObject(text);
    }

    public static @Nullable String textOf(@Nullable JsonObject json) {
        return json == null ? null : json.text;
    }

    private static int depthOf(String json) {
        int depth = 0;
        int deepest = 0;
        boolean inString = false;
        for (int i = 0; i < json.length(); i++) {
            char next = json.charAt(i);
            if (next == '\\') {
                i++;
            } else if (next == '"') {
                inString = !inString;
            } else if (!inString && (next == '{' || next == '[')) {
                deepest = Math.max(deepest, ++depth);
            } else if (!inString && (next == '}' || next == ']')) {
                depth--;
            }
        }
        return deepest;
    }
}

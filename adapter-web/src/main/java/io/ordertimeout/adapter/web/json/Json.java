package io.ordertimeout.adapter.web.json;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.ordertimeout.domain.value.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;

/**
 * The mapper that writes replies and webhooks. Requests are read with its parser settings. It is Jackson 2, which the starter
 * has brought into a shop already: with the dashboard, Jackson 3 would change the converters that Spring picks for that shop.
 */
public final class Json {
    public static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    // Metadata may have any property names, so Jackson's cache of names would only grow.
                    .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                    .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
                    .build())
            .addModule(new SimpleModule().addSerializer(Instant.class, new JsonSerializer<>() {
                @Override
                public void serialize(Instant at, JsonGenerator out, SerializerProvider all) throws IOException {
                    out.writeString(Instants.format(at));
                }
            }))
            .addMixIn(JsonObject.class, AsItsText.class)
            .build();

    private interface AsItsText {
        @JsonValue
        @JsonRawValue
        String text();
    }

    private Json() {}

    public static String write(Object value) {
        try {
            return MAPPER.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}

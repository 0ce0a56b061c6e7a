package io.ordertimeout.adapter.web.api.request;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.cfg.ContextAttributes;
import com.fasterxml.jackson.databind.cfg.MutableCoercionConfig;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.ordertimeout.adapter.web.json.Instants;
import io.ordertimeout.adapter.web.json.Json;
import io.ordertimeout.domain.value.Durations;
import io.ordertimeout.domain.value.JsonObject;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BiFunction;

/** Jackson's settings for request bodies. By default it would read an amount of 19.99 as 19, and "1999" as 1999. */
final class StrictMapperFactory {
    private StrictMapperFactory() {}

    static JsonMapper create(int maxBodyBytes, Clock clock) {
        JsonFactory parsers = Json.MAPPER
                .getFactory()
                .rebuild()
                .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxDocumentLength(maxBodyBytes)
                        .maxStringLength(Limits.BODY_BYTES)
                        .maxNameLength(Limits.BODY_BYTES)
                        .maxNumberLength(Limits.BODY_BYTES)
                        .build())
                .build();
        return JsonMapper.builder(parsers)
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .disable(DeserializationFeature.WRAP_EXCEPTIONS)
                .withCoercionConfigDefaults(StrictMapperFactory::refuseAll)
                // An id may be a JSON integer, which counts as its digits.
                .withCoercionConfig(
                        String.class, text -> text.setCoercion(CoercionInputShape.Integer, CoercionAction.TryConvert))
                .defaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL))
                .defaultAttributes(ContextAttributes.getEmpty().withSharedAttribute(Clock.class, clock))
                .addModule(new SimpleModule()
                        .addDeserializer(Duration.class, fromText(Durations::parseAllowingZero))
                        .addDeserializer(Instant.class, fromText(Instants::parse))
                        .addDeserializer(JsonObject.class, new JsonObjectDeserializer())
                        .setDeserializerModifier(new StrictRecordDeserializer.Modifier()))
                .build();
    }

    private static void refuseAll(MutableCoercionConfig coercions) {
        for (CoercionInputShape shape : CoercionInputShape.values()) {
            coercions.setCoercion(shape, CoercionAction.Fail);
        }
    }

    /** "value" is a placeholder, which {@link StrictRecordDeserializer} replaces with the field's name in an error. */
    private static <T> JsonDeserializer<T> fromText(BiFunction<String, String, T> parse) {
        return new JsonDeserializer<>() {
            @Override
            public T deserialize(JsonParser parser, DeserializationContext context) throws IOException {
                return parse.apply("value", parser.getValueAsString(""));
            }
        };
    }
}

package io.ordertimeout.adapter.web.api.request;

import com.fasterxml.jackson.annotation.Nulls;
import io.ordertimeout.adapter.web.json.Instants;
import io.ordertimeout.adapter.web.json.Json;
import io.ordertimeout.domain.value.Durations;
import io.ordertimeout.domain.value.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BiFunction;
import org.springframework.beans.factory.config.AutowireCapableBeanFactory;
import org.springframework.http.support.JacksonHandlerInstantiator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.cfg.CoercionAction;
import tools.jackson.databind.cfg.CoercionInputShape;
import tools.jackson.databind.cfg.MutableCoercionConfig;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** Jackson's settings for request bodies. By default it would read an amount of 19.99 as 19, and "1999" as 1999. */
final class StrictMapperFactory {
    private StrictMapperFactory() {}

    static JsonMapper create(int maxBodyBytes, AutowireCapableBeanFactory beans) {
        JsonFactory parsers = Json.MAPPER
                .tokenStreamFactory()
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
                .changeDefaultNullHandling(nulls -> nulls.withContentNulls(Nulls.FAIL))
                .handlerInstantiator(new JacksonHandlerInstantiator(beans))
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
    private static <T> ValueDeserializer<T> fromText(BiFunction<String, String, T> parse) {
        return new ValueDeserializer<>() {
            @Override
            public T deserialize(JsonParser parser, DeserializationContext context) {
                return parse.apply("value", parser.getValueAsString(""));
            }
        };
    }
}

package io.ordertimeout.adapter.web.api.openapi;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.ordertimeout.adapter.web.api.request.JsonRequest;
import io.ordertimeout.domain.value.JsonObject;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverter;
import io.swagger.v3.core.converter.ModelConverterContext;
import io.swagger.v3.core.util.Json31;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.Schema;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Describes records as Jackson reads and writes them here, so that no field needs an annotation to say so. */
@Component
final class RecordSchemaConverter implements ModelConverter {
    @Override
    public @Nullable Schema<?> resolve(
            AnnotatedType annotated, ModelConverterContext context, Iterator<ModelConverter> chain) {
        Class<?> type = Json31.mapper().constructType(annotated.getType()).getRawClass();
        if (type == Duration.class) {
            return OpenApiConfiguration.string()
                    .example("15m")
                    .description("Such as 500ms, 30s, 15m, 1h30m, 3d or PT15M. At most 3650 days.");
        }
        if (type == JsonObject.class) {
            return new JsonSchema()
                    .typesItem("object")
                    .additionalProperties(true)
                    .description(
                            "Any JSON object of up to 8 KiB and 100 levels, returned with every character and digit intact.");
        }
        Schema<?> resolved = chain.hasNext() ? chain.next().resolve(annotated, context, chain) : null;
        if (resolved != null && type.isRecord()) {
            Schema<?> model = resolved.get$ref() == null
                    ? resolved
                    : context.getDefinedModels()
                            .get(resolved.get$ref().substring(Components.COMPONENTS_SCHEMAS_REF.length()));
            if (model != null && model.getProperties() != null) {
                describeFields(type, model);
            }
        }
        return resolved;
    }

    /** A request may leave out what is nullable. A reply has every field, unless it is marked to leave out a null. */
    private static void describeFields(Class<?> type, Schema<?> model) {
        List<String> required = new ArrayList<>(model.getProperties().keySet());
        removeOptional(type, required);
        model.setRequired(required);
        if (JsonRequest.class.isAssignableFrom(type)) {
            model.setAdditionalProperties(false);
        }
    }

    private static void removeOptional(Class<?> type, List<String> fields) {
        for (RecordComponent component : type.getRecordComponents()) {
            boolean mayBeAbsent = JsonRequest.class.isAssignableFrom(type)
                    || type.isAnnotationPresent(JsonInclude.class)
                    || component.getAccessor().isAnnotationPresent(JsonInclude.class);
            if (component.getAccessor().isAnnotationPresent(JsonUnwrapped.class)) {
                removeOptional(component.getType(), fields);
            } else if (mayBeAbsent && !JsonRequest.isRequired(component)) {
                fields.remove(component.getName());
            }
        }
    }
}

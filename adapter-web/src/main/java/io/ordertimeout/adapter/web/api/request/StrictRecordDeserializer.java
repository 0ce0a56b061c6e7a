package io.ordertimeout.adapter.web.api.request;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.exc.InputCoercionException;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import io.ordertimeout.adapter.web.api.problem.ProblemException;
import io.ordertimeout.domain.value.InvalidValueException;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import org.springframework.util.ReflectionUtils;

/**
 * Adds the rules of a {@link JsonRequest} to Jackson's binding of a record. A value that breaks one is read to its end
 * before the {@link ProblemException} is thrown, so that a batch can go on with its next order.
 */
final class StrictRecordDeserializer extends DelegatingDeserializer {
    /** The error for a value of the wrong JSON type. The only longs are amounts, and the only lists are reminders. */
    private static final Map<Class<?>, String> TYPE_RULES = Map.of(
            String.class,
            "must be a string",
            Boolean.class,
            "must be true or false",
            Long.class,
            "must be a JSON integer in minor units, such as 1999 for 19.99",
            List.class,
            "must be an array without nulls, such as [\"10m\", \"1m\"]");

    static final class Modifier extends BeanDeserializerModifier {
        @Override
        public JsonDeserializer<?> modifyDeserializer(
                DeserializationConfig config, BeanDescription bean, JsonDeserializer<?> deserializer) {
            return JsonRequest.class.isAssignableFrom(bean.getBeanClass())
                    ? new StrictRecordDeserializer(deserializer)
                    : deserializer;
        }
    }

    private final List<RecordComponent> components;
    private final List<String> names;
    private final List<Method> required;

    private StrictRecordDeserializer(JsonDeserializer<?> binder) {
        super(binder);
        components = List.of(handledType().getRecordComponents());
        names = components.stream().map(RecordComponent::getName).toList();
        required = components.stream()
                .filter(JsonRequest::isRequired)
                .map(RecordComponent::getAccessor)
                .toList();
        required.forEach(ReflectionUtils::makeAccessible);
    }

    @Override
    public Object deserialize(JsonParser parser, DeserializationContext context) throws IOException {
        if (!parser.isExpectedStartObjectToken()) {
            parser.skipChildren();
            throw InputProblems.notAnObject(names);
        }
        FieldCheckingParser fields = new FieldCheckingParser(parser, names);
        try {
            return requireFields(super.deserialize(fields, context));
        } catch (ProblemException e) {
            fields.skipRestOfObject();
            throw e;
        } catch (InvalidValueException e) {
            fields.skipRestOfObject();
            throw ProblemException.of(e.named(fields.field()));
        } catch (MismatchedInputException | InputCoercionException e) {
            fields.skipRestOfObject();
            Class<?> type = components.get(names.indexOf(fields.field())).getType();
            String rule = e instanceof InputCoercionException
                    ? "is out of range"
                    : TYPE_RULES.getOrDefault(type, "has the wrong type");
            throw ProblemException.of(new InvalidValueException(fields.field(), rule));
        }
    }

    @Override
    public Object getNullValue(DeserializationContext context) {
        throw InputProblems.notAnObject(names);
    }

    @Override
    protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> binder) {
        return new StrictRecordDeserializer(binder);
    }

    private Object requireFields(Object request) {
        for (Method accessor : required) {
            if (ReflectionUtils.invokeMethod(accessor, request) == null) {
                throw ProblemException.of(
                        new InvalidValueException(accessor.getName(), "is required; send it in the JSON body"));
            }
        }
        return request;
    }
}

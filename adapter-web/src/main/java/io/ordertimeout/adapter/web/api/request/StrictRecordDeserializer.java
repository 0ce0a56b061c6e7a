package io.ordertimeout.adapter.web.api.request;

import io.ordertimeout.adapter.web.api.problem.ProblemException;
import io.ordertimeout.domain.value.InvalidValueException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import org.springframework.util.ReflectionUtils;
import tools.jackson.core.JsonParser;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.exc.MismatchedInputException;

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

    static final class Modifier extends ValueDeserializerModifier {
        @Override
        public ValueDeserializer<?> modifyDeserializer(
                DeserializationConfig config, BeanDescription.Supplier bean, ValueDeserializer<?> deserializer) {
            return JsonRequest.class.isAssignableFrom(bean.getBeanClass())
                    ? new StrictRecordDeserializer(deserializer)
                    : deserializer;
        }
    }

    private final List<RecordComponent> components;
    private final List<String> names;
    private final List<Method> required;

    private StrictRecordDeserializer(ValueDeserializer<?> binder) {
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
    public Object deserialize(JsonParser parser, DeserializationContext context) {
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
    protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> binder) {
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

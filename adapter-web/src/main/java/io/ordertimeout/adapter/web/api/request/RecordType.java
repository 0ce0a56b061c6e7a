package io.ordertimeout.adapter.web.api.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import io.ordertimeout.adapter.web.api.problem.ProblemException;
import io.ordertimeout.adapter.web.json.Instants;
import io.ordertimeout.domain.value.Durations;
import io.ordertimeout.domain.value.InvalidValueException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Parameter;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.core.convert.ConversionFailedException;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.BindParam;

/** The fields of a record that stands for a query or a body. */
record RecordType(Constructor<?> constructor, List<String> names, List<Class<?>> types, List<Boolean> required) {

    private static final Map<Class<?>, RecordType> KNOWN = new ConcurrentHashMap<>();

    static RecordType of(Class<?> type) {
        return KNOWN.computeIfAbsent(type, RecordType::inspect);
    }

    /** Takes a value, or null, for each field. */
    Object create(@Nullable Object[] values) {
        for (int i = 0; i < values.length; i++) {
            if (values[i] == null && required.get(i)) {
                throw new InvalidValueException(names.get(i), "is required; send it in the JSON body");
            }
        }
        return BeanUtils.instantiateClass(constructor, values);
    }

    /** Reads a value that is written as text. A constant may be in either case. A blank constant or number is null. */
    static @Nullable Object parse(String field, Class<?> type, String text) {
        if (type == String.class) {
            return text;
        }
        if (type == List.class) {
            return List.of(StringUtils.tokenizeToStringArray(text, ","));
        }
        if (type == Duration.class) {
            return Durations.parseAllowingZero(field, text);
        }
        if (type == Instant.class) {
            return Instants.parse(field, text);
        }
        try {
            return ApplicationConversionService.getSharedInstance().convert(text.strip(), type);
        } catch (ConversionFailedException e) {
            throw new InvalidValueException(
                    field,
                    type.isEnum()
                            ? "must be one of " + Arrays.toString(type.getEnumConstants())
                            : "must be a whole number within its range");
        }
    }

    /** The answer to a name that is none of the fields. */
    ProblemException unknown(ProblemCode code, String name, String noun) {
        // Encoding as UTF-8 and back replaces an unpaired surrogate, which a reply could not hold.
        String quote = new String(StringUtils.truncate(name, 64).getBytes(UTF_8), UTF_8);
        return code.exception("\"%s\" is not a %s of this call. %s".formatted(quote, noun, listing()));
    }

    String listing() {
        return "It takes " + (names.isEmpty() ? "none" : String.join(", ", names)) + ".";
    }

    private static RecordType inspect(Class<?> type) {
        Constructor<?> constructor = BeanUtils.getResolvableConstructor(type);
        return new RecordType(
                constructor,
                Stream.of(constructor.getParameters()).map(RecordType::nameOf).toList(),
                List.of(constructor.getParameterTypes()),
                Stream.of(type.getRecordComponents())
                        .map(JsonRequest::isRequired)
                        .toList());
    }

    private static String nameOf(Parameter field) {
        BindParam renamed = field.getAnnotation(BindParam.class);
        return renamed == null ? field.getName() : renamed.value();
    }
}

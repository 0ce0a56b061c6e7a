package io.ordertimeout.spring.settings;

import io.ordertimeout.domain.value.InvalidValueException;
import java.util.function.Supplier;

/** Reports a <code>${...}</code> placeholder that has no value. Spring's own message quotes the text around it. */
public final class Placeholders {
    private Placeholders() {}

    public static <T> T resolve(String property, Supplier<T> lookup) {
        try {
            return lookup.get();
        } catch (IllegalArgumentException unresolved) {
            throw new InvalidValueException(property, "has a ${...} placeholder whose variable is not set");
        }
    }
}

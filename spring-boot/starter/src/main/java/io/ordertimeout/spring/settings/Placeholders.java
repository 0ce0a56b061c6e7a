package io.ordertimeout.spring.settings;

import io.ordertimeout.domain.value.InvalidValueException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;

/**
 * Resolves the placeholders in a setting. Where a variable is not set, Boot's binder would keep the placeholder's text,
 * even as an API key, and Spring's own error would quote a value that may hold a secret.
 */
public final class Placeholders {
    private Placeholders() {}

    public static String resolve(Environment environment, String property, @Nullable Object value) {
        try {
            return environment.resolveRequiredPlaceholders(Objects.toString(value, ""));
        } catch (IllegalArgumentException unresolved) {
            throw new InvalidValueException(property, "has a ${...} placeholder whose variable is not set");
        }
    }
}

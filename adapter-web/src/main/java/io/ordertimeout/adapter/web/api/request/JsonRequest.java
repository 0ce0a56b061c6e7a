package io.ordertimeout.adapter.web.api.request;

import io.ordertimeout.domain.value.InvalidValueException;
import java.lang.reflect.RecordComponent;
import org.jspecify.annotations.Nullable;

/**
 * Marks a record as a request body. Its components are the only fields that the body may have, each at most once, and
 * those that are not {@code @Nullable} are required. A JSON null is an absent field.
 */
public interface JsonRequest {
    /** Reads a field that a caller may send as a query parameter or in the body, but not as both. */
    static <T> @Nullable T queryOrBody(String field, @Nullable T inQuery, @Nullable T inBody) {
        if (inQuery != null && inBody != null) {
            throw new InvalidValueException(field, "must be in the body or in the query, not in both");
        }
        return inQuery == null ? inBody : inQuery;
    }

    static boolean isRequired(RecordComponent component) {
        return !component.getAnnotatedType().isAnnotationPresent(Nullable.class);
    }
}

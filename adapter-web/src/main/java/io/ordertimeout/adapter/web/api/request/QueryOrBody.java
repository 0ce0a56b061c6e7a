package io.ordertimeout.adapter.web.api.request;

import io.ordertimeout.domain.value.InvalidValueException;
import org.jspecify.annotations.Nullable;

/** Reads a field that a caller may send as a query parameter or in the body, but not as both. */
public final class QueryOrBody {
    private QueryOrBody() {}

    public static <T> @Nullable T either(String field, @Nullable T inQuery, @Nullable T inBody) {
        if (inQuery != null && inBody != null) {
            throw new InvalidValueException(field, "must be in the body or in the query, not in both");
        }
        return inQuery == null ? inBody : inQuery;
    }
}

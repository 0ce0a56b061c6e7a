package io.ordertimeout.domain.value;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One page of a list.
 *
 * @param next an opaque cursor, safe in a URL, or null on the last page
 */
public record Page<T>(List<T> items, @Nullable String next) {
    public static final int MAX_SIZE = 1_000;

    /** From a query that has asked for one row more than the limit, to learn whether there is another page. */
    public static <T> Page<T> of(List<T> rows, int limit, Function<T, String> cursorAfter) {
        return rows.size() > limit
                ? new Page<>(rows.subList(0, limit), cursorAfter.apply(rows.get(limit - 1)))
                : new Page<>(rows, null);
    }

    public static int requireSize(int limit) {
        if (limit < 1 || limit > MAX_SIZE) {
            throw new InvalidValueException("limit", "must be a whole number from 1 to " + MAX_SIZE);
        }
        return limit;
    }
}

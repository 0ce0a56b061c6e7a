package io.ordertimeout.domain.value;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of a list.
 *
 * @param next an opaque cursor, safe in a URL, or null on the last page
 */
public record Page<T>(List<T> items, @Nullable String next) {
    public static final int MAX_SIZE = 1_000;

    public static int requireSize(int limit) {
        if (limit < 1 || limit > MAX_SIZE) {
            throw new InvalidValueException("limit", "must be a whole number from 1 to " + MAX_SIZE);
        }
        return limit;
    }
}

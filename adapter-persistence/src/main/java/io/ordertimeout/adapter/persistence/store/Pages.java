package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.domain.value.Page;
import java.util.List;
import java.util.function.Function;

/** Turns a query's rows into a page. */
final class Pages {
    private Pages() {}

    /** The query asks for one row more than the limit, to learn whether there is another page. */
    static <T> Page<T> of(List<T> rows, int limit, Function<T, String> cursorAfter) {
        return rows.size() > limit
                ? new Page<>(rows.subList(0, limit), cursorAfter.apply(rows.get(limit - 1)))
                : new Page<>(rows, null);
    }
}

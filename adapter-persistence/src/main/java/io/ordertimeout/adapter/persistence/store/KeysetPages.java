package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.domain.value.Page;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes a page in two steps: its positions from an index, and then its rows by id. */
final class KeysetPages {
    @FunctionalInterface
    interface Positions {
        List<KeysetCursor> after(@Nullable KeysetCursor cursor, int limit);
    }

    private KeysetPages() {}

    /**
     * Goes on to the next positions while none of a page's rows is left, so that only the last page can be empty.
     *
     * @param rows leaves out those that no longer belong in the list, as they have changed since the index was read
     */
    static <T> Page<T> read(
            Positions positions, Function<List<String>, Map<String, T>> rows, @Nullable String cursor, int limit) {
        Page<T> page = new Page<>(List.of(), cursor);
        do {
            KeysetCursor after = page.next() == null ? null : KeysetCursor.decode(page.next());
            Page<KeysetCursor> keys = Pages.of(positions.after(after, limit + 1), limit, KeysetCursor::encode);
            List<String> ids =
                    keys.items().stream().map(KeysetCursor::id).distinct().toList();
            Map<String, T> found = rows.apply(ids);
            page = new Page<>(
                    ids.stream().map(found::get).filter(Objects::nonNull).toList(), keys.next());
        } while (page.items().isEmpty() && page.next() != null);
        return page;
    }
}

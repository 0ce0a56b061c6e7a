package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.dialect.Dialect;
import io.ordertimeout.domain.value.Page;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

/** Reads the positions that follow a cursor, without locks. A null cursor stands for the start. */
record KeysetReader(KeysetReader.Mapper mapper, Dialect dialect, boolean descending) {
    interface Mapper {
        String SELECT = "SELECT ${q.at} AS list_at, ${q.id} FROM ${q.from} WHERE ${q.where}";
        String END = " ORDER BY ${order} LIMIT ${limit}";

        @Select(SELECT + END)
        List<KeysetCursor> first(KeysetQuery q, String order, int limit);

        @Select(SELECT + " AND ${q.at} = #{after.at} AND ${q.id} ${beyond} #{after.id}" + END)
        List<KeysetCursor> restOfInstant(KeysetQuery q, String beyond, KeysetCursor after, String order, int limit);

        @Select(SELECT + " AND ${q.at} ${beyond} #{after.at}" + END)
        List<KeysetCursor> beyondInstant(KeysetQuery q, String beyond, KeysetCursor after, String order, int limit);
    }

    KeysetReader(Database database) {
        this(database.mapper(Mapper.class), database.dialect(), false);
    }

    /**
     * Makes a page in two steps: its positions from an index, and then its rows by id. It goes on while none of a page's rows is left,
     * so that only the last page can be empty.
     *
     * @param rows leaves out those that no longer belong in the list, as they have changed since the index was read
     */
    static <T> Page<T> page(
            Function<Optional<KeysetCursor>, List<KeysetCursor>> positions,
            Function<List<String>, Map<String, T>> rows,
            @Nullable String cursor,
            int limit) {
        Page<T> page = new Page<>(List.of(), cursor);
        do {
            Page<KeysetCursor> keys = Page.of(
                    positions.apply(Optional.ofNullable(page.next()).map(KeysetCursor::decode)),
                    limit,
                    KeysetCursor::encode);
            List<String> ids =
                    keys.items().stream().map(KeysetCursor::id).distinct().toList();
            page = new Page<>(
                    ids.stream()
                            .map(rows.apply(ids)::get)
                            .filter(Objects::nonNull)
                            .toList(),
                    keys.next());
        } while (page.items().isEmpty() && page.next() != null);
        return page;
    }

    KeysetReader reversed() {
        return new KeysetReader(mapper, dialect, !descending);
    }

    /** It goes on from a cursor in two statements, since H2 cannot start an index range among the rows of one instant. */
    List<KeysetCursor> read(KeysetQuery query, @Nullable KeysetCursor after, int limit) {
        String beyond = descending ? "<" : ">";
        String order = orderOf(query);
        if (after == null) {
            return mapper.first(query, order, limit);
        }
        List<KeysetCursor> rows = new ArrayList<>(mapper.restOfInstant(query, beyond, after, order, limit));
        if (rows.size() < limit) {
            rows.addAll(mapper.beyondInstant(query, beyond, after, order, limit - rows.size()));
        }
        return rows;
    }

    /** The first rows of several queries together. */
    List<KeysetCursor> merged(List<KeysetQuery> queries, @Nullable KeysetCursor after, int limit) {
        Comparator<KeysetCursor> ascending = KeysetCursor.order(dialect);
        return queries.stream()
                .flatMap(query -> read(query, after, limit).stream())
                .sorted(descending ? ascending.reversed() : ascending)
                .limit(limit)
                .toList();
    }

    private String orderOf(KeysetQuery query) {
        return Stream.of(dialect.ordersByWholeIndex() ? query.fixed() : null, query.at(), query.id())
                .filter(Objects::nonNull)
                .map(column -> descending ? column + " DESC" : column)
                .collect(Collectors.joining(", "));
    }
}

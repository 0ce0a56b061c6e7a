package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.database.Database;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

/** Reads the positions that follow a cursor, in one direction. A null cursor stands for the start. */
record KeysetReader(Database database, boolean descending) {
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

    List<KeysetCursor> read(KeysetQuery query, @Nullable KeysetCursor after, int limit) {
        String beyond = descending ? "<" : ">";
        String order = orderOf(query);
        return database.read(session -> {
            Mapper mapper = session.getMapper(Mapper.class);
            if (after == null) {
                return mapper.first(query, order, limit);
            }
            return KeysetRange.read(
                    most -> mapper.restOfInstant(query, beyond, after, order, most),
                    most -> mapper.beyondInstant(query, beyond, after, order, most),
                    limit);
        });
    }

    /** The first rows of several queries together. */
    List<KeysetCursor> merged(List<KeysetQuery> queries, @Nullable KeysetCursor after, int limit) {
        Comparator<KeysetCursor> ascending = KeysetCursor.order(database.dialect());
        return queries.stream()
                .flatMap(query -> read(query, after, limit).stream())
                .sorted(descending ? ascending.reversed() : ascending)
                .limit(limit)
                .toList();
    }

    private String orderOf(KeysetQuery query) {
        return Stream.of(database.dialect().ordersByWholeIndex() ? query.fixed() : null, query.at(), query.id())
                .filter(Objects::nonNull)
                .map(column -> descending ? column + " DESC" : column)
                .collect(Collectors.joining(", "));
    }
}

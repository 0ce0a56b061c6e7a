package io.ordertimeout.adapter.persistence.database;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.jdbc.support.JdbcUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Maps a record to the columns of a row, by position. A component that is a record stands for its own components, and an {@code Instant} is
 * stored as epoch milliseconds, of which NULL reads as 0. MyBatis's own mapping looks up each column by name for every row, which is too slow for a burst.
 */
final class RecordColumns {
    private static final ClassValue<RecordColumns> OF_TYPE = new ClassValue<>() {
        @Override
        protected RecordColumns computeValue(Class<?> type) {
            return new RecordColumns(type);
        }
    };

    private final List<Method> accessors;
    private final Class<?>[] types;
    private final Constructor<?> constructor;
    private final int width;

    private RecordColumns(Class<?> type) {
        this.accessors = Stream.of(type.getRecordComponents())
                .map(RecordComponent::getAccessor)
                .toList();
        this.types = accessors.stream().map(Method::getReturnType).toArray(Class<?>[]::new);
        this.constructor = Stream.of(type.getDeclaredConstructors())
                .filter(each -> Arrays.equals(each.getParameterTypes(), types))
                .findFirst()
                .orElseThrow();
        this.width = Stream.of(types).mapToInt(RecordColumns::widthOf).sum();
        accessors.forEach(ReflectionUtils::makeAccessible);
        ReflectionUtils.makeAccessible(constructor);
    }

    /** How many columns a value of this type takes. */
    static int widthOf(Class<?> type) {
        return type.isRecord() ? OF_TYPE.get(type).width : 1;
    }

    /** Adds the value of each column that this one takes. */
    static void addValues(@Nullable Object value, List<@Nullable Object> values) {
        if (value instanceof Record) {
            OF_TYPE.get(value.getClass())
                    .accessors
                    .forEach(accessor -> addValues(ReflectionUtils.invokeMethod(accessor, value), values));
        } else if (value instanceof Enum<?> constant) {
            values.add(constant.name());
        } else {
            values.add(value instanceof Instant time ? Long.valueOf(time.toEpochMilli()) : value);
        }
    }

    /** Reads a record whose first component is in this column. */
    static Object read(Class<?> type, ResultSet row, int firstColumn) throws SQLException {
        RecordColumns columns = OF_TYPE.get(type);
        @Nullable Object[] values = new Object[columns.types.length];
        for (int i = 0, column = firstColumn; i < values.length; column += widthOf(columns.types[i++])) {
            values[i] = columns.types[i].isRecord()
                    ? read(columns.types[i], row, column)
                    : readColumn(columns.types[i], row, column);
        }
        return BeanUtils.instantiateClass(columns.constructor, values);
    }

    @SuppressWarnings({"unchecked", "rawtypes"}) // The type is known to be an enum.
    private static @Nullable Object readColumn(Class<?> type, ResultSet row, int column) throws SQLException {
        if (type == Instant.class) {
            return Instant.ofEpochMilli(row.getLong(column));
        }
        if (type.isEnum()) {
            String name = row.getString(column);
            return name == null ? null : Enum.valueOf((Class) type, name);
        }
        return JdbcUtils.getResultSetValue(row, column, type);
    }
}

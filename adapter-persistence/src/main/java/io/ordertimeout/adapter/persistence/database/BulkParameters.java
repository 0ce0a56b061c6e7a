package io.ordertimeout.adapter.persistence.database;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.apache.ibatis.executor.parameter.ParameterHandler;
import org.apache.ibatis.mapping.BoundSql;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.mapping.SqlSource;
import org.apache.ibatis.parsing.XNode;
import org.apache.ibatis.reflection.MetaObject;
import org.apache.ibatis.scripting.LanguageDriver;
import org.apache.ibatis.session.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Lets one parameter of a mapper stand for many values, in statements marked {@code @Lang(BulkParameters.class)}:
 *
 * <ul>
 *   <li>{@code WHERE id IN #{ids}} takes a list or a set of values, and becomes {@code IN (?,?,?)}, or {@code = ANY(?)} with an array.
 *   <li>{@code VALUES #{rows}} takes a list of records, and becomes {@code (?,?),(?,?)} in the order of their components.
 * </ul>
 *
 * <p>{@link MapperFactory} cuts a list to size; a set goes whole, and must not be empty. MyBatis's {@code foreach} expands lists too, but builds and parses an expression for each
 * value, which costs more than the database spends on the row.
 */
public final class BulkParameters implements LanguageDriver {

    /** The name of a variable of the configuration. */
    public static final String LISTS_AS_ARRAYS = "lists_as_arrays";

    private static final String VALUES = "_values";

    /** The value of each placeholder, in order. */
    private record Values(List<@Nullable Object> values) implements ParameterHandler {

        @Override
        public Object getParameterObject() {
            return values;
        }

        @Override
        public void setParameters(PreparedStatement statement) throws SQLException {
            int index = 1;
            for (Object value : values) {
                // Drivers search for the type of an Object, which costs more than sending it.
                if (value instanceof String text) {
                    statement.setString(index++, text);
                } else if (value instanceof Long number) {
                    statement.setLong(index++, number);
                } else {
                    statement.setObject(index++, value);
                }
            }
        }
    }

    @Override
    public SqlSource createSqlSource(Configuration configuration, String script, Class<?> parameterType) {
        SqlSource plain = configuration
                .getDefaultScriptingLanguageInstance()
                .createSqlSource(configuration, script, parameterType);
        return parameters -> expand(configuration, plain.getBoundSql(parameters));
    }

    @Override
    public SqlSource createSqlSource(Configuration configuration, XNode script, Class<?> parameterType) {
        return createSqlSource(configuration, script.getStringBody(), parameterType);
    }

    @Override
    public ParameterHandler createParameterHandler(MappedStatement statement, Object parameters, BoundSql expanded) {
        return (Values) expanded.getAdditionalParameter(VALUES);
    }

    private static BoundSql expand(Configuration configuration, BoundSql plain) {
        MetaObject parameters = configuration.newMetaObject(plain.getParameterObject());
        boolean asArrays = Boolean.parseBoolean(configuration.getVariables().getProperty(LISTS_AS_ARRAYS));
        String[] pieces = plain.getSql().split("\\?", -1);
        StringBuilder sql = new StringBuilder(pieces[0]);
        List<@Nullable Object> values = new ArrayList<>();
        for (int i = 1; i < pieces.length; i++) {
            Object value =
                    parameters.getValue(plain.getParameterMappings().get(i - 1).getProperty());
            // The plan for an array expects ten values, which is a poor one for a single key.
            if (asArrays
                    && value instanceof Collection<?> items
                    && items.size() > 1
                    && !(items.iterator().next() instanceof Record)) {
                values.add(arrayOf(items));
                sql.replace(sql.lastIndexOf("IN"), sql.length(), "= ANY(?)");
            } else {
                sql.append(placeholdersFor(value, values));
            }
            sql.append(pieces[i]);
        }
        BoundSql expanded =
                new BoundSql(configuration, sql.toString(), plain.getParameterMappings(), plain.getParameterObject());
        expanded.setAdditionalParameter(VALUES, new Values(values));
        return expanded;
    }

    /** Adds the parameter's values to {@code values}, and returns as many placeholders. */
    private static String placeholdersFor(@Nullable Object parameter, List<@Nullable Object> values) {
        if (!(parameter instanceof Collection<?> items)) {
            RecordColumns.addValues(parameter, values);
            return "?";
        }
        items.forEach(item -> RecordColumns.addValues(item, values));
        return items.iterator().next() instanceof Record row
                ? String.join(",", Collections.nCopies(items.size(), tuple(RecordColumns.widthOf(row.getClass()))))
                : tuple(items.size());
    }

    private static Object arrayOf(Collection<?> items) {
        return items.iterator().next() instanceof Number
                ? items.stream().mapToLong(item -> ((Number) item).longValue()).toArray()
                : items.stream().map(Object::toString).toArray(String[]::new);
    }

    private static String tuple(int size) {
        return "(?" + ",?".repeat(size - 1) + ")";
    }
}

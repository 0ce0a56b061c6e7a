package io.ordertimeout.benchmarks.product;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.benchmarks.environment.Checks;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** All the rows of a small table, whatever its columns, to be written back many times over. */
public record TableRows(String table, List<Map<String, @Nullable Object>> rows) {
    private static final int BATCH = 5_000;

    /** Gives a column's value in a copy. Copies count from 1; the original is 0. */
    @FunctionalInterface
    public interface Edit {
        Object apply(Object original, int copy);
    }

    public static TableRows read(JdbcTemplate sql, String table) {
        return new TableRows(table, sql.queryForList("SELECT * FROM " + table));
    }

    /** For copies whose keys sort next to their original's. Writing in the order of the keys is far quicker. */
    public void copyEachInPlace(JdbcTemplate sql, int copies, Map<String, Edit> edits) {
        insert(sql, rows.size() * (copies - 1), n -> values(n / (copies - 1), 1 + n % (copies - 1), edits));
    }

    /** For copies whose keys sort after all earlier ones. */
    public void append(JdbcTemplate sql, int copies, Map<String, Edit> edits) {
        insert(sql, rows.size() * (copies - 1), n -> values(n % rows.size(), 1 + n / rows.size(), edits));
    }

    private Object[] values(int row, int copy, Map<String, Edit> edits) {
        return rows.get(row).entrySet().stream()
                .map(column -> {
                    Edit edit = edits.get(column.getKey().toLowerCase(Locale.ROOT));
                    Object value = column.getValue();
                    return edit == null || value == null ? value : edit.apply(value, copy);
                })
                .toArray();
    }

    private void insert(JdbcTemplate sql, int count, IntFunction<Object[]> values) {
        Set<String> columns = rows.get(0).keySet();
        String insert = "INSERT INTO " + table + " (" + String.join(",", columns) + ") VALUES ("
                + String.join(",", Collections.nCopies(columns.size(), "?")) + ")";
        TransactionTemplate transaction =
                new TransactionTemplate(new JdbcTransactionManager(requireNonNull(sql.getDataSource())));
        long before = count(sql);
        for (int from = 0; from < count; from += BATCH) {
            List<Object[]> batch = IntStream.range(from, Math.min(count, from + BATCH))
                    .mapToObj(values)
                    .toList();
            transaction.executeWithoutResult(status -> sql.batchUpdate(insert, batch));
        }
        Checks.same("Rows in " + table, before + count, count(sql));
    }

    private long count(JdbcTemplate sql) {
        return requireNonNull(sql.queryForObject("SELECT COUNT(*) FROM " + table, Long.class));
    }
}

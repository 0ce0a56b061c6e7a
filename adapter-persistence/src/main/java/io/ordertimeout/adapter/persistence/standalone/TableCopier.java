package io.ordertimeout.adapter.persistence.standalone;

import io.ordertimeout.adapter.persistence.database.MaintenanceConnection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.PreparedStatementCallback;
import org.springframework.jdbc.core.ResultSetExtractor;

/** Streams the rows of one table to the same table of another database. Every database has the same columns. */
final class TableCopier {

    /** With 8 KiB of metadata each, this many still fit a small heap. */
    private static final int ROWS_AT_ONCE = 1_000;

    private final MaintenanceConnection source;
    private final MaintenanceConnection target;
    private final String sourcePrefix;
    private final String targetPrefix;

    TableCopier(
            DatabaseSettings from, MaintenanceConnection source, DatabaseSettings to, MaintenanceConnection target) {
        this.source = source;
        this.target = target;
        this.sourcePrefix = from.tablePrefix();
        this.targetPrefix = to.tablePrefix();
        source.jdbc().setFetchSize(from.dialect().streamingFetchSize());
    }

    /** Returns how many rows the target has afterwards, once that is known to be all of them. */
    long copy(String table, CopyProgress progress) {
        long total = source.queryForLong("SELECT COUNT(*) FROM " + sourcePrefix + table);
        Set<String> columns = new LinkedHashSet<>(target.columnsOf(targetPrefix + table));
        // An upgraded table may have columns that are no longer used.
        columns.retainAll(source.columnsOf(sourcePrefix + table));
        String names = String.join(", ", columns);
        String insert = "INSERT INTO " + targetPrefix + table + " (" + names + ") VALUES (?"
                + ", ?".repeat(columns.size() - 1) + ")";
        // PostgreSQL streams only within a transaction.
        source.inTransaction(() -> source.jdbc()
                .query("SELECT " + names + " FROM " + sourcePrefix + table, (ResultSetExtractor<Long>) rows -> {
                    long copied = 0;
                    List<@Nullable Object[]> chunk;
                    do {
                        chunk = nextChunk(rows, columns.size());
                        write(insert, chunk);
                        copied += chunk.size();
                        progress.copied(table, copied, total);
                    } while (chunk.size() == ROWS_AT_ONCE);
                    return copied;
                }));
        long stored = target.queryForLong("SELECT COUNT(*) FROM " + targetPrefix + table);
        if (stored != total) {
            throw new CannotCopyException(
                    "The target got " + stored + " of " + total + " rows of " + table + ". Run the copy again.");
        }
        return stored;
    }

    private static List<@Nullable Object[]> nextChunk(ResultSet rows, int width) throws SQLException {
        List<@Nullable Object[]> chunk = new ArrayList<>();
        while (chunk.size() < ROWS_AT_ONCE && rows.next()) {
            @Nullable Object[] row = new Object[width];
            for (int i = 0; i < width; i++) {
                row[i] = rows.getObject(i + 1);
            }
            chunk.add(row);
        }
        return chunk;
    }

    private void write(String insert, List<@Nullable Object[]> chunk) {
        target.inTransaction(() -> target.jdbc().execute(insert, (PreparedStatementCallback<int[]>) statement -> {
            for (@Nullable Object[] row : chunk) {
                for (int i = 0; i < row.length; i++) {
                    statement.setObject(i + 1, row[i]);
                }
                statement.addBatch();
            }
            return statement.executeBatch();
        }));
    }
}

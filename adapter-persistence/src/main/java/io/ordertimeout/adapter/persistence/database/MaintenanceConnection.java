package io.ordertimeout.adapter.persistence.database;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.ResultSetExtractor;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** One connection without timeouts, for migrating and copying. It commits each statement. */
public final class MaintenanceConnection implements AutoCloseable {

    private final Connection connection;
    private final MapperFactory mappers;

    private final JdbcTemplate jdbc;
    private final boolean hadAutoCommit;

    MaintenanceConnection(Connection connection, MapperFactory mappers) throws SQLException {
        this.connection = connection;
        this.hadAutoCommit = connection.getAutoCommit();
        connection.setAutoCommit(true);
        this.mappers = mappers;

        this.jdbc = new JdbcTemplate(new SingleConnectionDataSource(connection, true));
    }

    public JdbcTemplate jdbc() {
        return jdbc;
    }

    /** The lower-case names of a table's or view's columns, in order. Empty if it is missing, or this user may not read it. */
    public Set<String> columnsOf(String table) {
        try {
            return requireNonNull(
                    jdbc.query("SELECT * FROM " + table + " WHERE 1 = 0", (ResultSetExtractor<Set<String>>)
                            rows -> new LinkedHashSet<>(columnsOf(rows))));
        } catch (BadSqlGrammarException e) {
            return Set.of();
        }
    }

    private static List<String> columnsOf(ResultSet rows) throws SQLException {
        List<String> names = new ArrayList<>();
        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
            names.add(rows.getMetaData().getColumnLabel(i).toLowerCase(Locale.ROOT));
        }
        return names;
    }

    public boolean exists(String table) {
        return !columnsOf(table).isEmpty();
    }

    /** The number that a query selects; 0 for NULL. */
    public long queryForLong(String sql) {
        return Objects.requireNonNullElse(jdbc.queryForObject(sql, Long.class), 0L);
    }

    /** Has the mappers that the work calls use this connection. */
    public <R> R withMappers(Supplier<R> work) {
        return mappers.on(connection, work);
    }

    /** Runs the work in one transaction, which includes whatever it does through mappers or {@link #jdbc}. */
    public <R> R inTransaction(Supplier<R> work) {
        return requireNonNull(jdbc.execute((ConnectionCallback<R>) same -> {
            connection.setAutoCommit(false);
            try {
                R result = withMappers(work);
                connection.commit();
                return result;
            } finally {
                connection.rollback();
                connection.setAutoCommit(true);
            }
        }));
    }

    @Override
    public void close() {
        try (connection) {
            // It may go back to an application's pool.
            connection.setAutoCommit(hadAutoCommit);
        } catch (SQLException e) {
            // It is broken, so no pool lends it again.
        }
    }
}

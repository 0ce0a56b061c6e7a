package io.ordertimeout.adapter.persistence.database;

import io.ordertimeout.adapter.persistence.dialect.Dialect;
import java.sql.CallableStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import org.apache.ibatis.cursor.Cursor;
import org.apache.ibatis.executor.Executor;
import org.apache.ibatis.executor.parameter.ParameterHandler;
import org.apache.ibatis.executor.resultset.ResultSetHandler;
import org.apache.ibatis.mapping.BoundSql;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.LocalCacheScope;
import org.apache.ibatis.session.ResultHandler;
import org.apache.ibatis.session.RowBounds;
import org.apache.ibatis.transaction.TransactionFactory;
import org.apache.ibatis.transaction.managed.ManagedTransactionFactory;
import org.springframework.jdbc.core.RowMapperResultSetExtractor;

/**
 * MyBatis for one database. Records are read by {@link RecordColumns}. Mappers can use these variables:
 *
 * <ul>
 *   <li>{@code ${t}}, the prefix of every table;
 *   <li>{@code ${by_key}} or an index's name, such as {@code ${orders_by_state}}, after a table's name: the hint to use that index;
 *   <li>{@code ${state,}} and its like, in an ORDER BY: a column that the query fixes, where the database needs it;
 *   <li>{@code ${delete_from}}, {@code ${now_micros}}, {@code ${if_absent}} and {@code ${lock_row_with_key}}, which {@link Dialect} explains.
 * </ul>
 */
final class MyBatisConfiguration extends Configuration {
    private static final List<String> INDEXES = List.of(
            "orders_by_state",
            "reminded_orders_by_deadline",
            "timers_by_state",
            "timers_by_state_and_id",
            "event_batches_by_position",
            "event_batches_by_type",
            "events_by_subject",
            "deliveries_by_status",
            "outbox_by_due_at");
    private static final List<String> FIXED_COLUMNS = List.of("state,", "status,", "receiver,", "type,");

    MyBatisConfiguration(DatabaseAccess access, Dialect dialect) {
        // Database hands each session its connection, and commits and closes that itself.
        TransactionFactory transactions = new ManagedTransactionFactory();
        Properties keepOpen = new Properties();
        keepOpen.setProperty("closeConnection", "false");
        transactions.setProperties(keepOpen);
        setEnvironment(new Environment("order-timeout", transactions, access.dataSource()));
        // Or a repeated SELECT ... FOR UPDATE would be answered from memory.
        setLocalCacheScope(LocalCacheScope.STATEMENT);
        setCacheEnabled(false);

        variables.setProperty("t", access.tablePrefix());
        variables.setProperty("by_key", dialect.primaryKeyHint());
        variables.setProperty("delete_from", dialect.deleteFrom());
        variables.setProperty("if_absent", dialect.ifAbsent());
        variables.setProperty("lock_row_with_key", dialect.lockRowWithKey().orElse(""));
        variables.setProperty("now_micros", dialect.nowMicros());
        variables.setProperty(BulkParameters.LISTS_AS_ARRAYS, String.valueOf(dialect.takesListsAsArrays()));
        INDEXES.forEach(index -> variables.setProperty(index, dialect.indexHint(access.tablePrefix() + index)));
        FIXED_COLUMNS.forEach(column -> variables.setProperty(column, dialect.ordersByWholeIndex() ? column : ""));
        variables.setProperty("receiver_desc,", dialect.ordersByWholeIndex() ? "receiver DESC," : "");
    }

    @Override
    @SuppressWarnings("rawtypes") // As MyBatis declares it.
    public ResultSetHandler newResultSetHandler(
            Executor executor,
            MappedStatement statement,
            RowBounds bounds,
            ParameterHandler parameters,
            ResultHandler results,
            BoundSql sql) {
        Class<?> type = statement.getResultMaps().isEmpty()
                ? void.class
                : statement.getResultMaps().get(0).getType();
        return type.isRecord()
                ? new RecordHandler(type)
                : super.newResultSetHandler(executor, statement, bounds, parameters, results, sql);
    }

    private record RecordHandler(Class<?> type) implements ResultSetHandler {
        @Override
        @SuppressWarnings("unchecked") // The mapper's method returns this type.
        public <E> List<E> handleResultSets(Statement executed) throws SQLException {
            try (ResultSet rows = executed.getResultSet()) {
                return new RowMapperResultSetExtractor<>((row, number) -> (E) RecordColumns.read(type, row, 1))
                        .extractData(rows);
            }
        }

        @Override
        public <E> Cursor<E> handleCursorResultSets(Statement executed) {
            throw new UnsupportedOperationException("No mapper returns a cursor");
        }

        @Override
        public void handleOutputParameters(CallableStatement executed) {}
    }
}

package io.ordertimeout.adapter.persistence.database;

import io.ordertimeout.adapter.persistence.dialect.Dialect;
import java.util.List;
import java.util.Properties;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.reflection.MetaObject;
import org.apache.ibatis.reflection.wrapper.BeanWrapper;
import org.apache.ibatis.reflection.wrapper.ObjectWrapper;
import org.apache.ibatis.reflection.wrapper.ObjectWrapperFactory;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.LocalCacheScope;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.apache.ibatis.transaction.TransactionFactory;
import org.apache.ibatis.transaction.managed.ManagedTransactionFactory;

/**
 * Configures MyBatis for one database. Mappers can use these variables:
 *
 * <ul>
 *   <li>{@code ${t}}, the prefix of every table;
 *   <li>{@code ${by_key}} or an index's name, such as {@code ${orders_by_state}}, after a table's name: the hint to use that index;
 *   <li>{@code ${state,}} and its like, in an ORDER BY: a column that the query fixes, where the database needs it;
 *   <li>{@code ${delete_from}}, {@code ${now_micros}}, {@code ${if_absent}} and {@code ${lock_row_with_key}}, which {@link Dialect} explains.
 * </ul>
 */
final class MyBatisSetup {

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

    private MyBatisSetup() {}

    static SqlSessionFactory sessionFactory(DatabaseAccess access, Dialect dialect) {
        // Database hands each session its connection, and commits and closes that itself.
        TransactionFactory transactions = new ManagedTransactionFactory();
        Properties keepOpen = new Properties();
        keepOpen.setProperty("closeConnection", "false");
        transactions.setProperties(keepOpen);

        Configuration configuration =
                new Configuration(new Environment("order-timeout", transactions, access.dataSource()));
        // Or a repeated SELECT ... FOR UPDATE would be answered from memory.
        configuration.setLocalCacheScope(LocalCacheScope.STATEMENT);
        configuration.setCacheEnabled(false);
        configuration.setReturnInstanceForEmptyRow(true);
        configuration.setObjectWrapperFactory(new RecordsWithoutSetters());
        configuration.setVariables(variables(dialect, access.tablePrefix()));
        return new SqlSessionFactoryBuilder().build(configuration);
    }

    private static Properties variables(Dialect dialect, String tablePrefix) {
        Properties variables = new Properties();
        variables.setProperty("t", tablePrefix);
        variables.setProperty("by_key", dialect.primaryKeyHint());
        variables.setProperty("delete_from", dialect.deleteFrom());
        variables.setProperty("if_absent", dialect.ifAbsent());
        variables.setProperty("lock_row_with_key", dialect.lockRowWithKey().orElse(""));
        variables.setProperty("now_micros", dialect.nowMicros());
        variables.setProperty(BulkParameters.LISTS_AS_ARRAYS, String.valueOf(dialect.takesListsAsArrays()));
        INDEXES.forEach(index -> variables.setProperty(index, dialect.indexHint(tablePrefix + index)));
        FIXED_COLUMNS.forEach(column -> variables.setProperty(column, dialect.ordersByWholeIndex() ? column : ""));
        variables.setProperty("receiver_desc,", dialect.ordersByWholeIndex() ? "receiver DESC," : "");
        return variables;
    }

    /** An application may bring MyBatis 3.5.9, which constructs a record and then tries to set its final fields. */
    private static final class RecordsWithoutSetters implements ObjectWrapperFactory {
        @Override
        public boolean hasWrapperFor(Object object) {
            return object instanceof Record;
        }

        @Override
        public ObjectWrapper getWrapperFor(MetaObject metaObject, Object object) {
            return new BeanWrapper(metaObject, object) {
                @Override
                public boolean hasSetter(String name) {
                    return false;
                }
            };
        }
    }
}

package io.ordertimeout.benchmarks.product;

import io.ordertimeout.benchmarks.environment.TrialStorage;
import java.util.Map;
import java.util.TreeMap;

/** The bytes that the product's tables take, each with its indexes. Nothing is rebuilt, so free space in them counts. */
public final class TableSizes {
    private static final String POSTGRESQL = """
            SELECT relname, pg_total_relation_size(relid) FROM pg_stat_user_tables
            WHERE starts_with(relname, 'order_timeout_')""";
    private static final String MYSQL = """
            SELECT table_name, data_length + index_length FROM information_schema.tables
            WHERE table_schema = DATABASE() AND table_type = 'BASE TABLE' AND INSTR(table_name, 'order_timeout_') = 1""";

    private TableSizes() {}

    /** By the table's name, after a plain VACUUM or an ANALYZE. */
    public static Map<String, Long> of(TrialStorage storage) {
        String refresh = storage.isPostgreSql() ? "VACUUM " : "ANALYZE TABLE ";
        read(storage).keySet().forEach(table -> storage.sql().execute(refresh + table));
        return read(storage);
    }

    private static Map<String, Long> read(TrialStorage storage) {
        Map<String, Long> sizes = new TreeMap<>();
        storage.sql().query(storage.isPostgreSql() ? POSTGRESQL : MYSQL, row -> {
            sizes.put(row.getString(1), row.getLong(2));
        });
        return sizes;
    }
}

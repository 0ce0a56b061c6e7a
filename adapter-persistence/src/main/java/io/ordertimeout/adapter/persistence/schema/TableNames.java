package io.ordertimeout.adapter.persistence.schema;

/** Where a table is during the upgrade. */
record TableNames(String prefix) {

    String current(String table) {
        return prefix + table;
    }

    /** An old table, once it is set aside. */
    String old(String table) {
        return prefix + "format1_" + table;
    }

    /** Fills in {@code ${t}} for the new tables, and {@code ${old}} for those set aside. */
    String in(String sql) {
        return sql.replace("${t}", current("")).replace("${old}", old(""));
    }
}

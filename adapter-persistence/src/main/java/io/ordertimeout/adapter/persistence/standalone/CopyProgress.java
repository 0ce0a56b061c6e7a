package io.ordertimeout.adapter.persistence.standalone;

/** Is told how far a copy has come, after each transaction. */
@FunctionalInterface
public interface CopyProgress {

    void copied(String table, long rows, long totalRows);
}

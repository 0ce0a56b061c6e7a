package io.ordertimeout.adapter.persistence.transaction;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/**
 * A transaction on an application's connection. Closing it rolls back what is not committed, and puts auto-commit back
 * as it was.
 */
public final class BorrowedTransaction implements AutoCloseable {
    private final Connection connection;
    private final boolean hadAutoCommit;
    private final List<String> atEnd;
    private boolean committed;

    /** {@code atEnd} undoes the session settings that {@link #execute} makes. It runs after the commit or rollback. */
    public BorrowedTransaction(Connection connection, List<String> atEnd) throws SQLException {
        this.atEnd = atEnd;
        this.connection = connection;
        this.hadAutoCommit = connection.getAutoCommit();
        connection.setAutoCommit(false);
    }

    public void execute(List<String> statements) throws SQLException {
        for (String sql : statements) {
            try (Statement statement = connection.createStatement()) {
                statement.execute(sql);
            }
        }
    }

    /** Saves the round trip of a rollback, which MySQL's driver would send even so. */
    public void markCommitted() {
        committed = true;
    }

    @Override
    public void close() throws SQLException {
        if (!committed) {
            connection.rollback();
        }
        execute(atEnd);
        connection.setAutoCommit(hadAutoCommit);
    }
}

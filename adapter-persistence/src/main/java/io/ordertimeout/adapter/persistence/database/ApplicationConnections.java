package io.ordertimeout.adapter.persistence.database;

import io.ordertimeout.adapter.persistence.dialect.Dialect;
import io.ordertimeout.adapter.persistence.transaction.BorrowedTransaction;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Borrows from an application's own pool, and gives each connection back as it was. The pool stays the application's to manage. */
record ApplicationConnections(DataSource pool, Dialect dialect) implements ConnectionSource {

    @Override
    public <R> R read(Work<R> work) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            if (connection.getAutoCommit()) {
                return work.apply(connection);
            }
            return write(connection, same -> {
                R result = work.apply(same);
                same.commit();
                return result;
            });
        }
    }

    @Override
    public <R> R write(Work<R> work) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            return write(connection, work);
        }
    }

    @Override
    public void renewAfterFailure() {}

    @Override
    public void followFailover() {}

    @Override
    public void close() {}

    /** At MySQL's usual REPEATABLE READ, this work would lock the gaps that checkouts insert into. */
    private <R> R write(Connection connection, Work<R> work) throws SQLException {
        try (BorrowedTransaction transaction = new BorrowedTransaction(connection, dialect.afterOwnTransaction())) {
            transaction.execute(dialect.beforeOwnTransaction());
            R result = work.apply(connection);
            transaction.markCommitted();
            return result;
        }
    }
}

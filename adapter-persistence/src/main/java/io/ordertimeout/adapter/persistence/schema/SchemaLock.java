package io.ordertimeout.adapter.persistence.schema;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.database.MaintenanceConnection;
import io.ordertimeout.adapter.persistence.database.SqlFailures;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.PessimisticLockingFailureException;

/** Keeps other migrations and copies out, until it is closed. */
final class SchemaLock implements AutoCloseable {
    private final Database database;
    private final MaintenanceConnection connection;
    /** Null unless the lock is on a row. It needs a connection of its own, since DDL would end its transaction. */
    private @Nullable MaintenanceConnection rowHolder;

    private boolean hasNamedLock;

    SchemaLock(Database database, MaintenanceConnection connection) {
        this.database = database;
        this.connection = connection;
    }

    /** A named lock comes first, since it needs no privilege: a copy may read its source with SELECT alone. */
    boolean tryAcquire() {
        if (rowHolder != null) {
            return tryToLockRow(rowHolder);
        }

        try {
            hasNamedLock = Boolean.TRUE.equals(connection
                    .jdbc()
                    .queryForObject(database.dialect().tryLockSchema(database.tablePrefix()), Boolean.class));
            return hasNamedLock;
        } catch (DataAccessException e) {
            if (!database.dialect().refusesSchemaLock(SqlFailures.describe(e))) {
                throw e;
            }
            rowHolder = openRowHolder();
            return tryToLockRow(rowHolder);
        }
    }

    /** Closing the connections is not enough, since an application's pool keeps them open. */
    @Override
    public void close() {
        try (MaintenanceConnection holder = rowHolder) {
            if (holder != null) {
                holder.jdbc().execute("ROLLBACK");
            } else if (hasNamedLock) {
                connection.jdbc().execute(database.dialect().unlockSchema(database.tablePrefix()));
            }
        } catch (DataAccessException e) {
            // The connection is lost, and the lock with it.
        }
    }

    private MaintenanceConnection openRowHolder() {
        connection.jdbc().execute("CREATE TABLE IF NOT EXISTS " + table() + " (id INT NOT NULL PRIMARY KEY)");
        try {
            if (connection.queryForLong("SELECT COUNT(*) FROM " + table()) == 0) {
                connection.jdbc().update("INSERT INTO " + table() + " VALUES (1)");
            }
        } catch (DuplicateKeyException | PessimisticLockingFailureException e) {
            // Another instance has made the row meanwhile, and may hold it.
        }
        return database.openMaintenanceConnection();
    }

    private boolean tryToLockRow(MaintenanceConnection holder) {
        holder.jdbc().execute("START TRANSACTION");
        return !holder.jdbc()
                .queryForList("SELECT id FROM " + table() + " FOR UPDATE SKIP LOCKED")
                .isEmpty();
    }

    private String table() {
        return database.tablePrefix() + "schema_lock";
    }
}

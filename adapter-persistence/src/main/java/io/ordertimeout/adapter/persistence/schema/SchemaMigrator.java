package io.ordertimeout.adapter.persistence.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ordertimeout.adapter.persistence.database.CannotOpenDatabaseException;
import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.database.MaintenanceConnection;
import io.ordertimeout.adapter.persistence.database.SchemaMode;
import io.ordertimeout.adapter.persistence.database.SqlFailures;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.apache.ibatis.exceptions.PersistenceException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;

/**
 * Makes or upgrades the tables, beside whatever else the schema holds. DDL is not transactional on MySQL or H2, so each
 * step can be repeated, and a start that was killed halfway is completed by the next.
 */
public final class SchemaMigrator implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(SchemaMigrator.class);
    private static final List<String> VIEWS = List.of("orders_view", "timers_view", "events_view");
    private static final Duration BETWEEN_LOCK_TRIES = Duration.ofMillis(100);

    /** What a start found, or did. */
    public enum Outcome {
        MADE,
        UPGRADED,
        UNCHANGED
    }

    private final Database database;

    private final SchemaScripts scripts;
    private final MaintenanceConnection connection;
    private final SchemaLock lock;

    public SchemaMigrator(Database database) {
        this.database = database;

        this.scripts = new SchemaScripts(database.dialect(), database.tablePrefix());
        this.connection = database.openMaintenanceConnection();
        this.lock = new SchemaLock(database, connection);
    }

    /** Returns once the tables are fit for use, or throws {@link CannotOpenDatabaseException}. */
    public static Outcome prepare(Database database, SchemaMode mode) {
        try (SchemaMigrator migrator = new SchemaMigrator(database)) {
            Outcome outcome = mode == SchemaMode.MIGRATE ? migrator.migrate() : Outcome.UNCHANGED;
            migrator.validate();
            return outcome;
        } catch (DataAccessException | PersistenceException e) {
            throw database.cannotOpen(e);
        }
    }

    /** Leaves tables of a newer format as they are. */
    public Outcome migrate() {
        Outcome outcome = Outcome.UNCHANGED;
        if (format() < SchemaScripts.FORMAT) {
            awaitLock();
            // Another instance may have done it while this one waited.
            if (format() < SchemaScripts.FORMAT) {
                outcome = hasTables() ? Outcome.UPGRADED : Outcome.MADE;
                makeTables();
            }
        }
        if (format() == SchemaScripts.FORMAT && !hasViews()) {
            makeViews();
        }
        return outcome;
    }

    /** Throws unless the tables are in this build's format, and complete. */
    public void validate() {
        validateFormat();
        if (isBeingCopied()) {
            throw database.cannotOpen("a copy into it has not finished.\nWait for the copy command, or run it again.");
        }
    }

    public void validateFormat() {
        long format = format();
        if (format > SchemaScripts.FORMAT) {
            throw database.cannotOpen("its tables are in format " + format + ", and this build knows formats up to "
                    + SchemaScripts.FORMAT
                    + ".\nRun the newer release that upgraded them, or restore a backup from before that.");
        }
        if (format < SchemaScripts.FORMAT) {
            throw database.cannotOpen(
                    hasTables()
                            ? "its tables are those of an earlier release.\nTo upgrade them, start this release on it once, with order-timeout.schema=migrate and a user that may create, alter and drop tables."
                            : "its tables are missing, or this user may not read them.\nMake them with the SQL that this prints: java -jar order-timeout.jar schema --jdbc-url=<url>");
        }
    }

    public boolean isOfEarlierRelease() {
        return hasTables() && format() < SchemaScripts.FORMAT;
    }

    /** Whether this user sees complete tables of any release. */
    public boolean hasTables() {
        return format() > 0 || new Format1Upgrade(database, connection).isNeeded();
    }

    public boolean isBeingCopied() {
        return connection.queryForLong("SELECT COUNT(*) FROM " + scripts.historyTable() + " WHERE copying") > 0;
    }

    /** While it is set, no instance starts on these tables. */
    public void setBeingCopied(boolean copying) {
        connection.inTransaction(
                () -> connection.jdbc().update("UPDATE " + scripts.historyTable() + " SET copying = ?", copying));
    }

    /** Takes the lock that keeps other migrations and copies out, until this is closed. */
    public boolean tryLock() {
        return lock.tryAcquire();
    }

    @Override
    public void close() {
        lock.close();
        connection.close();
    }

    /** 0 unless tables in format 2 or later are complete. */
    private long format() {
        String history = scripts.historyTable();
        return connection.columnsOf(history).contains("format")
                ? connection.queryForLong("SELECT MAX(" + database.dialect().formatColumn() + ") FROM " + history)
                : 0;
    }

    /** Also returns once the tables are made: behind a pooler, their maker's lock can outlive it. */
    private void awaitLock() {
        if (!tryLock()) {
            LOG.info("Waiting for another instance to make or upgrade the tables");
            do {
                LockSupport.parkNanos(BETWEEN_LOCK_TRIES.toNanos());
            } while (!tryLock() && format() < SchemaScripts.FORMAT);
        }
    }

    private void makeTables() {
        Format1Upgrade upgrade = new Format1Upgrade(database, connection);
        Format2Upgrade format2 = new Format2Upgrade(database, connection);
        format2.requireNoInstance();
        if (database.dialect().scheme().equals("h2")) {
            format2.settleCopiesOfH2();
        }
        upgrade.setOldTablesAside();
        run(scripts.tables(), false);
        upgrade.moveRows();
        format2.addColumns();
        replaceViews();
        format2.moveRows();
        // Release 1.0's history goes last: without it, a 1.0 instance that restarts would make its tables anew.
        if (connection.columnsOf(scripts.historyTable()).contains("installed_rank")) {
            connection.jdbc().execute("DROP TABLE " + scripts.historyTable());
        }
        run(scripts.format(), false);
    }

    /** A view of an earlier format would leave events out, so here a failure stops the upgrade. */
    private void replaceViews() {
        try {
            if (hasViews()) {
                run(scripts.views(), false);
            }
        } catch (DataAccessException e) {
            throw database.cannotOpen("its views cannot be replaced: " + SqlFailures.describe(e)
                    + "\nUpgrade as the user who made them, or drop the three views first.");
        }
    }

    private void makeViews() {
        run(scripts.views(), true);
        if (!hasViews()) {
            LOG.warn(
                    "This database user may not create or replace views. The service does not need them; to read by SQL, have a DBA run the views that the schema command prints");
        }
    }

    /** On MySQL and MariaDB a view stops working when the user who made it is dropped, and must then be made anew. */
    private boolean hasViews() {
        try {
            return VIEWS.stream().allMatch(view -> connection.exists(database.tablePrefix() + view));
        } catch (DataAccessException broken) {
            return false;
        }
    }

    private void run(String script, boolean continueOnError) {
        ResourceDatabasePopulator populator = new ResourceDatabasePopulator(
                continueOnError, false, UTF_8.name(), new ByteArrayResource(script.getBytes(UTF_8)));
        populator.execute(requireNonNull(connection.jdbc().getDataSource()));
    }
}

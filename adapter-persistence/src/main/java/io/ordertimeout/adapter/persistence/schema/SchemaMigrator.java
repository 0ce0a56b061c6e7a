package io.ordertimeout.adapter.persistence.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ordertimeout.adapter.persistence.database.CannotOpenDatabaseException;
import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.database.DatabaseSettings;
import io.ordertimeout.adapter.persistence.database.MaintenanceConnection;
import io.ordertimeout.adapter.persistence.database.SchemaMode;
import io.ordertimeout.adapter.persistence.schema.format1.Format1Upgrade;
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

    private final Database database;
    private final DatabaseSettings settings;
    private final SchemaScripts scripts;
    private final MaintenanceConnection connection;
    private final SchemaLock lock;

    public SchemaMigrator(Database database) {
        this.database = database;
        this.settings = database.settings();
        this.scripts = new SchemaScripts(settings);
        this.connection = database.openMaintenanceConnection();
        this.lock = new SchemaLock(database, connection);
    }

    /** Returns once the tables are fit for use, or throws {@link CannotOpenDatabaseException}. */
    public static void prepare(Database database) {
        try (SchemaMigrator migrator = new SchemaMigrator(database)) {
            if (database.settings().schemaMode() == SchemaMode.MIGRATE) {
                migrator.migrate();
            }
            migrator.validate();
        } catch (DataAccessException | PersistenceException e) {
            throw new CannotOpenDatabaseException(database.settings(), e);
        }
    }

    /** Leaves tables of a newer format as they are. */
    public void migrate() {
        if (format() < SchemaScripts.FORMAT) {
            awaitLock();
            // Another instance may have done it while this one waited.
            if (format() < SchemaScripts.FORMAT) {
                makeTables();
            }
        }
        if (format() == SchemaScripts.FORMAT && !hasViews()) {
            makeViews();
        }
    }

    /** Throws unless the tables are in this build's format, and complete. */
    public void validate() {
        validateFormat();
        if (isBeingCopied()) {
            throw new CannotOpenDatabaseException(
                    settings, "a copy into it has not finished.\nWait for the copy command, or run it again.");
        }
    }

    public void validateFormat() {
        long format = format();
        if (format > SchemaScripts.FORMAT) {
            throw new CannotOpenDatabaseException(
                    settings,
                    "its tables are in format " + format + ", and this build knows formats up to "
                            + SchemaScripts.FORMAT
                            + ".\nRun the newer release that upgraded them, or restore a backup from before that.");
        }
        if (format < SchemaScripts.FORMAT) {
            throw new CannotOpenDatabaseException(
                    settings,
                    isFormat1()
                            ? "its tables are those of release 1.0.\nTo upgrade them, start this release on it once, with order-timeout.schema=migrate and a user that may create, alter and drop tables."
                            : "its tables are missing, or this user may not read them.\nMake them with the SQL that this prints: java -jar order-timeout.jar schema --jdbc-url=<url>");
        }
    }

    public boolean isFormat1() {
        return format() < SchemaScripts.FORMAT && new Format1Upgrade(database, connection).isNeeded();
    }

    /** Whether this user sees complete tables of any release. */
    public boolean hasTables() {
        return format() > 0 || isFormat1();
    }

    public boolean isBeingCopied() {
        return connection.queryForLong("SELECT COUNT(*) FROM " + scripts.historyTable() + " WHERE copying") > 0;
    }

    /** While it is set, no instance starts on these tables. */
    public void setBeingCopied(boolean copying) {
        connection.inTransaction(
                session -> connection.jdbc().update("UPDATE " + scripts.historyTable() + " SET copying = ?", copying));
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
                ? connection.queryForLong("SELECT MAX(format) FROM " + history)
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
        upgrade.setOldTablesAside();
        run(scripts.tables(), false);
        upgrade.moveRows();
        // Release 1.0's history goes last: without it, a 1.0 instance that restarts would make its tables anew.
        if (connection.columnsOf(scripts.historyTable()).contains("installed_rank")) {
            connection.jdbc().execute("DROP TABLE " + scripts.historyTable());
        }
        run(scripts.format(), false);
    }

    private void makeViews() {
        run(scripts.views(), true);
        if (!hasViews()) {
            LOG.warn(
                    "This database user may not create views. The service does not need them; to read by SQL, have a DBA run the views that the schema command prints");
        }
    }

    private boolean hasViews() {
        return VIEWS.stream().allMatch(view -> connection.exists(settings.tablePrefix() + view));
    }

    private void run(String script, boolean continueOnError) {
        ResourceDatabasePopulator populator = new ResourceDatabasePopulator(
                continueOnError, false, UTF_8.name(), new ByteArrayResource(script.getBytes(UTF_8)));
        populator.execute(requireNonNull(connection.jdbc().getDataSource()));
    }
}

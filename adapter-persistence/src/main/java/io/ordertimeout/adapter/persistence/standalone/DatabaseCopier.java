package io.ordertimeout.adapter.persistence.standalone;

import io.ordertimeout.adapter.persistence.database.CannotOpenDatabaseException;
import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.database.MaintenanceConnection;
import io.ordertimeout.adapter.persistence.database.SqlFailures;
import io.ordertimeout.adapter.persistence.instance.RunningInstances;
import io.ordertimeout.adapter.persistence.schema.SchemaMigrator;
import io.ordertimeout.domain.change.StoreUnavailableException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.dao.DataAccessException;

/**
 * Copies all data, ids and cursors included, from a database that no instance uses to an empty one. The source is not
 * changed. Until the copy is complete the target is marked, so that no instance starts on half of the data, and so that
 * the copy can be run again.
 */
public final class DatabaseCopier {

    /** A target with a row in any of these is not empty. */
    private static final List<String> DATA_TABLES = List.of(
            "orders", "order_terms", "reminded_orders", "timers", "event_batches", "events", "outbox", "deliveries");

    /** A start alone puts rows in these, which the copy replaces. */
    private static final List<String> SMALL_TABLES =
            List.of("receivers", "subscriptions", "subscriptions_version", "feed", "pause", "payment_checks");

    private static final List<String> TABLES =
            Stream.concat(DATA_TABLES.stream(), SMALL_TABLES.stream()).toList();

    private DatabaseCopier() {}

    /**
     * Returns how many rows of each table were copied.
     *
     * @throws CannotOpenDatabaseException if either database has tables that cannot be used
     * @throws CannotCopyException if the copy is refused, or fails
     */
    public static Map<String, Long> copy(DatabaseSettings from, DatabaseSettings to, CopyProgress progress) {
        if (from.url().equals(to.url())) {
            throw new CannotCopyException("The source and the target are the same database.");
        }
        try (Database source = open("source", from);
                SchemaMigrator sourceSchema = new SchemaMigrator(source)) {
            if (!sourceSchema.hasTables()) {
                throw new CannotCopyException(
                        "The source, " + from + ", has no tables of order-timeout that this user may read.");
            }
            sourceSchema.validate();
            RunningInstances sourceInstances = requireUnused("source", from, source, sourceSchema);
            try (Database target = open("target", to);
                    SchemaMigrator targetSchema = new SchemaMigrator(target);
                    MaintenanceConnection reading = source.openMaintenanceConnection();
                    MaintenanceConnection writing = target.openMaintenanceConnection()) {
                prepare(to, target, targetSchema, writing);
                TableCopier copier = new TableCopier(from, reading, to, writing);
                Map<String, Long> counts = new LinkedHashMap<>();
                TABLES.forEach(table -> counts.put(table, copier.copy(table, progress)));
                String batches = to.tablePrefix() + "event_batches";
                writing.jdbc()
                        .execute(to.dialect()
                                .restartIdentity(batches, writing.queryForLong("SELECT MAX(id) FROM " + batches) + 1));
                if (sourceInstances.hasAnyRunSince()) {
                    throw new CannotCopyException(
                            "An instance ran on the source during the copy. Stop it, and run the copy again.");
                }
                targetSchema.setBeingCopied(false);
                return counts;
            }
        } catch (DataAccessException | StoreUnavailableException e) {
            throw new CannotCopyException("The copy failed: " + SqlFailures.describe(e)
                    + "\nThe source is unchanged. Remove the cause, and run the copy again.");
        }
    }

    private static Database open(String role, DatabaseSettings settings) {
        try {
            return Database.open(settings.connect());
        } catch (CannotOpenDatabaseException e) {
            throw new CannotCopyException("The " + role + " cannot be opened.\n" + e.getMessage());
        }
    }

    private static void prepare(
            DatabaseSettings settings, Database target, SchemaMigrator schema, MaintenanceConnection connection) {
        String prefix = target.tablePrefix();
        if (schema.isOfEarlierRelease()) {
            throw notEmpty(target, "the tables of an earlier release");
        }
        schema.migrate();
        schema.validateFormat();
        requireUnused("target", settings, target, schema);
        if (!schema.isBeingCopied()) {
            for (String table : DATA_TABLES) {
                if (!connection
                        .jdbc()
                        .queryForList("SELECT 1 FROM " + prefix + table + " LIMIT 1")
                        .isEmpty()) {
                    throw notEmpty(target, "rows in " + prefix + table);
                }
            }
            // These change nothing, but need the privileges that the copy does. A user without them leaves no mark.
            connection.jdbc().execute("TRUNCATE TABLE " + prefix + "event_batches");
            connection.jdbc().execute(target.dialect().restartIdentity(prefix + "event_batches", 1));
            schema.setBeingCopied(true);
        }
        TABLES.forEach(table -> connection.jdbc().execute("TRUNCATE TABLE " + prefix + table));
    }

    private static RunningInstances requireUnused(
            String role, DatabaseSettings settings, Database database, SchemaMigrator schema) {
        RunningInstances instances = new RunningInstances(database);
        if (!schema.tryLock()) {
            throw new CannotCopyException("The " + role + ", " + database + ", is in use by a copy or an upgrade.");
        }
        // Opening the embedded database has already proved that no other process holds it.
        if (!settings.isEmbedded() && instances.isAnyRunning(id -> true)) {
            throw new CannotCopyException(
                    "The " + role + ", " + database + ", is in use. Stop every instance on it first.");
        }
        return instances;
    }

    private static CannotCopyException notEmpty(Database target, String content) {
        return new CannotCopyException(
                "The target, " + target + ", is not empty: it has " + content + ". Name an empty one.");
    }
}

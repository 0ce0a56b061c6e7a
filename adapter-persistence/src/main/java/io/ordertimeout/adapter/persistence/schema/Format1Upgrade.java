package io.ordertimeout.adapter.persistence.schema;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.database.MaintenanceConnection;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Moves all rows from the tables of format 1 to the present ones.
 *
 * <ol>
 *   <li>The old tables are renamed. A rename waits for open transactions, and every later statement of a 1.0 instance
 *       fails, since no new table has both the name and the columns of an old one. So nothing is written behind the copy.
 *   <li>The rows are copied in key order, a transaction at a time. After a crash, it goes on behind the last key copied.
 *   <li>The old tables are dropped, once the new ones have as many rows.
 * </ol>
 */
final class Format1Upgrade {

    private static final Logger LOG = LoggerFactory.getLogger(Format1Upgrade.class);

    /** Each old table, with a column that tells it from the new table of that name. */
    private record OldTable(String name, String column) {}

    /** The journal comes first: once it is renamed, no 1.0 instance can end an order. */
    private static final List<OldTable> OLD_TABLES = List.of(
            new OldTable("journal", "body"),
            new OldTable("orders", "stage"),
            new OldTable("order_terms", "asked_expiry"),
            new OldTable("spared_terms", "entry"),
            new OldTable("timers", "stage"),
            new OldTable("deliveries", "stage"),
            new OldTable("webhooks", "webhook"),
            new OldTable("feed", "trimmed_through"),
            new OldTable("pause", "starts_at"));

    private final Database database;
    private final MaintenanceConnection connection;
    private final TableNames names;

    Format1Upgrade(Database database, MaintenanceConnection connection) {
        this.database = database;
        this.connection = connection;
        this.names = new TableNames(database.tablePrefix());
    }

    boolean isNeeded() {
        return OLD_TABLES.stream().anyMatch(table -> isInPlace(table) || isSetAside(table.name()));
    }

    void setOldTablesAside() {
        List<OldTable> inPlace = OLD_TABLES.stream().filter(this::isInPlace).toList();
        if (!inPlace.isEmpty()) {
            LOG.info("Upgrading the tables of release 1.0. Any 1.0 instance that still runs fails from now on");
        }
        inPlace.forEach(table -> connection
                .jdbc()
                .execute("ALTER TABLE " + names.current(table.name()) + " RENAME TO " + names.old(table.name())));
    }

    /** Does nothing where no table was set aside. */
    void moveRows() {
        List<OldTable> setAside =
                OLD_TABLES.stream().filter(table -> isSetAside(table.name())).toList();
        if (setAside.isEmpty()) {
            return;
        }
        // With any table gone, either the copy was finished and dropping had begun, or 1.0 never got through its first
        // start.
        if (setAside.size() == OLD_TABLES.size()) {
            new PlainTablesCopy(connection, names).run();
            new JournalCopy(database, connection, names).run();
        } else {
            requireCopiedOrEmpty(setAside);
        }
        setAside.forEach(table -> connection.jdbc().execute("DROP TABLE " + names.old(table.name())));
        LOG.info("The tables are upgraded");
    }

    /** Keeps a schema from which someone has removed a table from being taken for one that is finished. */
    private void requireCopiedOrEmpty(List<OldTable> left) {
        for (String table : List.of("orders", "timers", "journal")) {
            String target = table.equals("journal") ? "events" : table;
            if (left.stream().anyMatch(old -> old.name().equals(table))
                    && count(names.old(table)) > count(names.current(target))) {
                throw database.cannotOpen(
                        "some tables of release 1.0 are missing, so it cannot be upgraded whole.\nRestore all of them from a backup.");
            }
        }
    }

    private long count(String table) {
        return connection.queryForLong("SELECT COUNT(*) FROM " + table);
    }

    private boolean isInPlace(OldTable table) {
        return connection.columnsOf(names.current(table.name())).contains(table.column());
    }

    private boolean isSetAside(String table) {
        return connection.exists(names.old(table));
    }
}

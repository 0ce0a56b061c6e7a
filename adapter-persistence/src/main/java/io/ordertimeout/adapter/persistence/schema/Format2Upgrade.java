package io.ordertimeout.adapter.persistence.schema;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.database.MaintenanceConnection;
import io.ordertimeout.adapter.persistence.instance.RunningInstances;
import io.ordertimeout.adapter.persistence.store.OpenDeliveriesMove;
import io.ordertimeout.adapter.persistence.store.ReceiverCodes;
import io.ordertimeout.application.paymentcheck.PaymentCheckRequirement;
import java.sql.Connection;
import java.sql.ResultSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.RowMapperResultSetExtractor;

/** Brings the tables of format 2 to format 3, once the tables that are new exist. Each step can be repeated after a crash. */
record Format2Upgrade(Database database, MaintenanceConnection connection) {

    private static final Logger LOG = LoggerFactory.getLogger(Format2Upgrade.class);

    /** Nothing in the new tables would stop a 2.0 instance from writing. */
    void requireNoInstance() {
        // On the connection that is open already, since a shop's pool may have no second one.
        if (connection.exists(table("payment_check"))
                && connection.withMappers(() -> new RunningInstances(database).isAnyRunning(id -> true))) {
            throw database.cannotOpen(
                    "an instance of release 2.0 runs on it, so its tables were not upgraded.\nStop every 2.0 instance, then start this one again.");
        }
    }

    /** H2 adds a column by copying the table, dropping it, and renaming the copy. A kill can leave the copy, with or without the table. */
    void settleCopiesOfH2() {
        List<String> copies = requireNonNull(connection.jdbc().execute((Connection same) -> {
            try (ResultSet tables = same.getMetaData().getTables(same.getCatalog(), same.getSchema(), null, null)) {
                return new RowMapperResultSetExtractor<>((row, number) -> row.getString("TABLE_NAME"))
                        .extractData(tables);
            }
        }));
        for (String copy : copies) {
            Matcher name = Pattern.compile("(?i)(" + Pattern.quote(database.tablePrefix()) + "\\w+)_COPY_\\d+_\\d+")
                    .matcher(copy);
            if (name.matches()) {
                String quoted = database.dialect().quote(copy);
                connection
                        .jdbc()
                        .execute(
                                connection.exists(name.group(1))
                                        ? "DROP TABLE " + quoted
                                        : "ALTER TABLE " + quoted + " RENAME TO " + name.group(1));
            }
        }
    }

    /** Release 2.0 can still run on the tables afterwards. */
    void addColumns() {
        String text = database.dialect().textType();
        addColumns("instances", "payment_check VARCHAR(80)", "unnamed_application VARCHAR(1000)");
        addColumns(
                "orders",
                "payment_metadata " + text,
                "paid_amount BIGINT",
                "paid_currency VARCHAR(3)",
                "note VARCHAR(400)",
                "refunded_at BIGINT",
                "end_batch BIGINT NOT NULL DEFAULT 0");
        addColumns("event_batches", "nonce BIGINT", "subjects " + text, "receivers " + text);
        addColumns("subscriptions", "longest_list INT NOT NULL DEFAULT 1");
        addColumns("receivers", "code VARCHAR(8) NOT NULL DEFAULT ''");
    }

    void moveRows() {
        for (String name : connection
                .jdbc()
                .queryForList("SELECT name FROM " + table("receivers") + " WHERE code = ''", String.class)) {
            connection.inTransaction(() -> connection
                    .jdbc()
                    .update(
                            "UPDATE " + table("receivers") + " SET code = ? WHERE name = ?",
                            ReceiverCodes.next(),
                            name));
        }
        new OpenDeliveriesMove(database).run(connection);
        if (connection.exists(table("payment_check"))) {
            // Format 2 did not say whose the check was.
            connection.inTransaction(() -> connection
                    .jdbc()
                    .update("INSERT INTO " + table("payment_checks") + " SELECT '" + PaymentCheckRequirement.UNKNOWN
                            + "' FROM " + table("payment_check") + " WHERE required AND NOT EXISTS (SELECT 1 FROM "
                            + table("payment_checks") + ")"));
            connection.jdbc().execute("DROP TABLE " + table("payment_check"));
        }
    }

    /** In one statement, since H2 copies the table for each. */
    private void addColumns(String table, String... definitions) {
        Set<String> present = connection.columnsOf(table(table));
        List<String> missing = Stream.of(definitions)
                .filter(column -> !present.contains(column.substring(0, column.indexOf(' '))))
                .toList();
        if (!missing.isEmpty()) {
            LOG.info("Upgrading {} to format 3", table);
            connection
                    .jdbc()
                    .execute("ALTER TABLE " + table(table) + " "
                            + database.dialect().addColumns(missing));
        }
    }

    private String table(String name) {
        return database.tablePrefix() + name;
    }
}

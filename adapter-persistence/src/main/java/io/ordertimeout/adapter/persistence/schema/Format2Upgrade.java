package io.ordertimeout.adapter.persistence.schema;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.database.MaintenanceConnection;
import io.ordertimeout.adapter.persistence.instance.RunningInstances;
import io.ordertimeout.application.paymentcheck.PaymentCheckRequirement;

/** Brings the tables of format 2 to format 3, once the tables that are new exist. Each step can be repeated after a crash. */
record Format2Upgrade(Database database, MaintenanceConnection connection) {

    /** Nothing in the new tables would stop a 2.0 instance from writing. */
    void requireNoInstance() {
        // On the connection that is open already, since a shop's pool may have no second one.
        if (connection.exists(table("payment_check"))
                && connection.bound(() -> new RunningInstances(database).isAnyRunning(id -> true))) {
            throw database.cannotOpen(
                    "an instance of release 2.0 runs on it, so its tables were not upgraded.\nStop every 2.0 instance, then start this one again.");
        }
    }

    void run() {
        addColumn("instances", "payment_check", "VARCHAR(80)");
        addColumn("instances", "unnamed_application", "VARCHAR(1000)");
        if (connection.exists(table("payment_check"))) {
            // Format 2 did not say whose the check was.
            connection.inTransaction(session -> connection
                    .jdbc()
                    .update("INSERT INTO " + table("payment_checks") + " SELECT '" + PaymentCheckRequirement.UNKNOWN
                            + "' FROM " + table("payment_check") + " WHERE required AND NOT EXISTS (SELECT 1 FROM "
                            + table("payment_checks") + ")"));
            connection.jdbc().execute("DROP TABLE " + table("payment_check"));
        }
    }

    private void addColumn(String table, String column, String type) {
        if (!connection.columnsOf(table(table)).contains(column)) {
            connection.jdbc().execute("ALTER TABLE " + table(table) + " ADD COLUMN " + column + " " + type);
        }
    }

    private String table(String name) {
        return database.tablePrefix() + name;
    }
}

package io.ordertimeout.adapter.persistence.testing;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;

/** What a DBA does to a server of the test's own. The service connects as an ordinary user, whom all of it binds. */
public record DatabaseAdmin(DatabaseServer server, String schema) {
    public static final String USER = "service";

    /** Makes a schema, and the user with every privilege in it. Its password is {@link DatabaseServer#PASSWORD}. */
    public static DatabaseAdmin withNewSchema(DatabaseServer server) {
        DatabaseAdmin admin = new DatabaseAdmin(server, server.newSchema());
        if (admin.isPostgreSql()) {
            admin.run("CREATE USER %s PASSWORD '%s'", USER, DatabaseServer.PASSWORD);
            admin.run("GRANT ALL ON SCHEMA public TO %s", USER);
        } else {
            admin.run("CREATE USER %s IDENTIFIED BY '%s'", admin.account(), DatabaseServer.PASSWORD);
            admin.run("GRANT ALL ON %s.* TO %s", admin.schema, admin.account());
        }
        return admin;
    }

    /** How {@link #USER} connects. */
    public DatabaseSettings userSettings() {
        return DatabaseSettings.server(server.url(schema), USER, DatabaseServer.PASSWORD);
    }

    /** It holds for open connections too. */
    public void setReadOnly(boolean readOnly) {
        if (isPostgreSql()) {
            run("ALTER SYSTEM SET default_transaction_read_only = %s", readOnly);
            run("SELECT pg_reload_conf()");
        } else {
            run("SET GLOBAL read_only = %s", readOnly);
        }
    }

    /** MySQL applies a change to open connections only if it is for one table. So this comes before they are opened. */
    public void grantTableByTable() {
        if (!isPostgreSql()) {
            run("REVOKE ALL ON %s.* FROM %s", schema, account());
            server.sql(schema)
                    .queryForList("SHOW TABLES", String.class)
                    .forEach(table -> grant("SELECT, INSERT, UPDATE, DELETE", table));
        }
    }

    public void grant(String privileges, String table) {
        run("GRANT %s ON %s TO %s", privileges, table, account());
    }

    public void revoke(String privileges, String table) {
        run("REVOKE %s ON %s FROM %s", privileges, table, account());
    }

    /** How many connections the user has open. */
    public int connections() {
        return server.sql(schema)
                .queryForObject(
                        isPostgreSql()
                                ? "SELECT COUNT(*) FROM pg_stat_activity WHERE usename = ?"
                                : "SELECT COUNT(*) FROM information_schema.processlist WHERE user = ?",
                        int.class,
                        USER);
    }

    private boolean isPostgreSql() {
        return server.product() == DatabaseProduct.POSTGRESQL;
    }

    private String account() {
        return isPostgreSql() ? USER : USER + "@'127.0.0.1'";
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    private void run(String sql, Object... values) {
        server.execute(schema, String.format(sql, values));
    }
}

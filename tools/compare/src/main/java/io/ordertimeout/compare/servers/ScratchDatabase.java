package io.ordertimeout.compare.servers;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;

/** Tables that last for one trial. */
public final class ScratchDatabase implements AutoCloseable {
    private final StatementCounter statements = new StatementCounter();
    private final DatabaseSettings settings;
    private final AutoCloseable cleanUp;
    private final String leftBehind;

    private ScratchDatabase(DatabaseSettings settings, AutoCloseable cleanUp, String leftBehind) {
        this.settings = settings;
        this.cleanUp = cleanUp;
        this.leftBehind = leftBehind;
    }

    /** A new H2 file, which a child JVM can reach if asked for. */
    static ScratchDatabase temporary(boolean forChildJvm) {
        try {
            TemporaryH2 h2 = new TemporaryH2();
            try {
                return new ScratchDatabase(forChildJvm ? h2.serve() : h2.embedded(), h2, "the folder " + h2.folder());
            } catch (SQLException e) {
                h2.close();
                throw e;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (SQLException e) {
            throw new CannotCompareException("Cannot make a temporary H2 database: " + e.getMessage());
        }
    }

    /** Tables on the user's server, under a prefix that nothing else has. */
    static ScratchDatabase on(DatabaseSettings server, String prefix) {
        return new ScratchDatabase(
                server.withTablePrefix(prefix), () -> dropTables(server, prefix), "the tables " + prefix + "*");
    }

    public DatabaseSettings settings() {
        return settings;
    }

    /** Connections whose statements are counted. */
    public DataSource connections() {
        return statements.around(settings.connectionsWithoutTimeouts());
    }

    /** How many statements and commits have been sent so far. */
    public long statements() {
        return statements.count();
    }

    @Override
    public void close() {
        try {
            cleanUp.close();
        } catch (Exception e) {
            throw new CannotCompareException("Could not remove " + leftBehind + ": " + e.getMessage());
        }
    }

    private static void dropTables(DatabaseSettings server, String prefix) throws SQLException {
        try (Connection connection = connect(server);
                Statement statement = connection.createStatement()) {
            // Views first, since PostgreSQL keeps a table that a view reads.
            for (String type : List.of("VIEW", "TABLE")) {
                for (String name : namesOf(type, prefix, connection)) {
                    statement.execute("DROP " + type + " " + name);
                }
            }
        }
    }

    private static List<String> namesOf(String type, String prefix, Connection connection) throws SQLException {
        List<String> names = new ArrayList<>();
        try (ResultSet tables = connection
                .getMetaData()
                .getTables(connection.getCatalog(), connection.getSchema(), prefix + "%", new String[] {type})) {
            while (tables.next()) {
                names.add(tables.getString("TABLE_NAME"));
            }
        }
        // In a pattern, the underscores of the prefix match any character.
        return names.stream().filter(name -> name.startsWith(prefix)).toList();
    }

    private static Connection connect(DatabaseSettings settings) throws SQLException {
        return DriverManager.getConnection(settings.url(), settings.username(), settings.password());
    }
}

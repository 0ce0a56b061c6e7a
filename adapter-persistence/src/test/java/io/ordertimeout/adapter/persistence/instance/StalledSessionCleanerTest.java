package io.ordertimeout.adapter.persistence.instance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.database.Database;
import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** PostgreSQL is the one database that needs it. */
class StalledSessionCleanerTest {
    private final DatabaseServer server = DatabaseProduct.POSTGRESQL.shared();
    private final String schema = server.newSchema();

    @AutoClose
    private final PipedOutputStream ofService = new PipedOutputStream();

    @AutoClose
    private final PipedOutputStream ofShop = new PipedOutputStream();

    @Test
    void endsTheServicesStalledSessionsAndNoOthers() throws IOException {
        server.execute(schema, "CREATE TABLE owners AS SELECT unnest(ARRAY['order-timeout', 'shop']) AS name");
        startStalledClient("order-timeout", ofService);
        startStalledClient("shop", ofShop);

        // The server's own timeout has passed several times over.
        await().until(() -> server.sql(schema)
                        .queryForList("SELECT pid FROM pg_stat_activity WHERE datname = current_database()"
                                + " AND query LIKE 'SELECT length%' AND state_change < now() - INTERVAL '1.5 s'")
                        .size()
                == 2);
        assertThat(unlockedRows()).isEmpty();

        try (Database database = Database.open(server.settings(schema).connect())) {
            cleanOnce(database, Duration.ofMinutes(1));
            assertThat(unlockedRows()).isEmpty();

            cleanOnce(database, Duration.ofSeconds(1));
            await().until(() -> !unlockedRows().isEmpty());
            assertThat(unlockedRows()).containsExactly("order-timeout");
        }
    }

    private static void cleanOnce(Database database, Duration silence) {
        try (StalledSessionCleaner cleaner = new StalledSessionCleaner(database, silence)) {
            cleaner.endStalledSessions();
        }
    }

    private List<String> unlockedRows() {
        return server.sql(schema).queryForList("SELECT name FROM owners FOR UPDATE SKIP LOCKED", String.class);
    }

    /** The driver sends the statement's text, and then waits for the second half of its parameter. */
    private void startStalledClient(String application, PipedOutputStream pipe) throws IOException {
        InputStream parameter = new PipedInputStream(pipe, 100_000);
        pipe.write(new byte[100_000]);
        new Thread(() -> lockOwnRowAndSend(application, parameter)).start();
    }

    private void lockOwnRowAndSend(String application, InputStream parameter) {
        try (Connection connection = server.connect(schema);
                Statement statement = connection.createStatement();
                PreparedStatement large = connection.prepareStatement("SELECT length(?)")) {
            connection.setClientInfo("ApplicationName", application);
            connection.setAutoCommit(false);
            statement.execute("SELECT name FROM owners WHERE name = '" + application + "' FOR UPDATE");
            statement.execute("SET idle_in_transaction_session_timeout = '500ms'");
            large.setBinaryStream(1, parameter, 200_000);
            large.execute();
        } catch (SQLException expected) {
            // Its session has been ended, or its parameter is cut short at the end of the test.
        }
    }
}

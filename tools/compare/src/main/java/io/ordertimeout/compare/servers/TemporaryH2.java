package io.ordertimeout.compare.servers;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.UUID;
import org.h2.tools.Server;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;

/** An H2 file that this JVM keeps open, so that it outlives a killed variant as a database server would. */
final class TemporaryH2 implements AutoCloseable {
    static {
        // H2 reads it once, as its classes load.
        System.setProperty("h2.bindAddress", "127.0.0.1");
    }

    private final Path folder;
    private final DatabaseSettings embedded;
    private final Connection keepOpen;
    private @Nullable Server server;

    TemporaryH2() throws IOException, SQLException {
        this.folder = Files.createTempDirectory("order-timeout-compare-");
        this.embedded = DatabaseSettings.embedded(folder);
        this.keepOpen = DriverManager.getConnection(embedded.url(), embedded.username(), embedded.password());
        // As a server would wait. With H2's 2 s, a payment behind a large batch fails on a busy machine.
        keepOpen.createStatement().execute("SET DEFAULT_LOCK_TIMEOUT 30000");
    }

    Path folder() {
        return folder;
    }

    DatabaseSettings embedded() {
        return embedded;
    }

    /** Only one process can open the file, so others come in on loopback, by a random name that serves as a password. */
    DatabaseSettings serve() throws SQLException {
        String key = UUID.randomUUID().toString();
        String file =
                embedded.url().substring("jdbc:h2:".length(), embedded.url().indexOf(';'));
        Server started = Server.createTcpServer("-tcpPort", "0", "-tcpDaemon", "-key", key, file)
                .start();
        server = started;
        return new DatabaseSettings(
                "jdbc:h2:tcp://127.0.0.1:" + started.getPort() + "/" + key,
                embedded.username(),
                embedded.password(),
                embedded.tablePrefix(),
                embedded.pool());
    }

    @Override
    public void close() throws SQLException, IOException {
        try (keepOpen) {
            if (server != null) {
                server.stop();
            }
            // There is no point in compacting a file that is about to be deleted.
            keepOpen.createStatement().execute("SHUTDOWN IMMEDIATELY");
        } finally {
            FileSystemUtils.deleteRecursively(folder);
        }
    }
}

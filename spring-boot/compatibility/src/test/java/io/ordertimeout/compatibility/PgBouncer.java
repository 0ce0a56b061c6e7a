package io.ordertimeout.compatibility;

import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.domain.testing.ServerProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A real PgBouncer on loopback, in transaction mode. It ends with the JVM. */
final class PgBouncer {
    private PgBouncer() {}

    /** Returns its port. A client's transactions take the server's sessions in turn, so none can rely on keeping one. */
    static int startBefore(DatabaseServer server) {
        int port = ServerProcess.freePort();
        try {
            Path home = Files.createTempDirectory(Path.of("target"), "pgbouncer-");
            Path settings = Files.writeString(home.resolve("pgbouncer.ini"), """
                    [databases]
                    * = host=127.0.0.1 port=%d user=%s password=%s
                    [pgbouncer]
                    listen_addr = 127.0.0.1
                    listen_port = %d
                    unix_socket_dir =
                    auth_type = any
                    pool_mode = transaction
                    server_round_robin = 1
                    ignore_startup_parameters = extra_float_digits
                    """.formatted(
                            server.port(), DatabaseServer.USER, DatabaseServer.PASSWORD, port));
            ProcessBuilder command = new ProcessBuilder("pgbouncer", settings.toString());
            // It refuses to run as root.
            if (System.getProperty("user.name").equals("root")) {
                command.command().add(1, "--user=nobody");
            }
            ServerProcess.start(command, home.resolve("pgbouncer.log")).awaitPort(port);
            return port;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

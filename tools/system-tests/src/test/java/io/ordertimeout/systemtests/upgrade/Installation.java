package io.ordertimeout.systemtests.upgrade;

import static io.ordertimeout.adapter.persistence.testing.DatabaseServer.PASSWORD;
import static io.ordertimeout.adapter.persistence.testing.DatabaseServer.USER;

import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.domain.testing.ServerProcess;
import io.ordertimeout.systemtests.testing.Api;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One database, empty at first, on which either release can be started. {@code scripts/soak} builds release 1.0. */
final class Installation implements AutoCloseable {
    final Jar release1;
    final Jar current;

    private final List<String> databaseFlags = new ArrayList<>();
    private final List<ServerProcess> launched = new ArrayList<>();

    record Instance(ServerProcess process, Api api) {
        Instance awaitReady() {
            Jar.awaitLog(process, "order-timeout is ready");
            return this;
        }
    }

    Installation(TestDatabase database) throws IOException {
        Path home = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "upgrade");
        release1 = new Jar(Path.of(System.getProperty("soak.release1")), home);
        current = Jar.current(home);
        if (database.server() != null) {
            DatabaseServer server = database.server().shared();
            databaseFlags.add("--spring.datasource.url=" + server.url(server.newSchema()));
            databaseFlags.add("--spring.datasource.username=" + USER);
            databaseFlags.add("--spring.datasource.password=" + PASSWORD);
        }
    }

    Instance launch(Jar jar) {
        int port = ServerProcess.freePort();
        List<String> flags = new ArrayList<>(databaseFlags);
        flags.add("--server.port=" + port);
        ServerProcess process = jar.launch(flags);
        launched.add(process);
        return new Instance(process, new Api(URI.create("http://127.0.0.1:" + port), Map.of()));
    }

    @Override
    public void close() {
        launched.forEach(ServerProcess::close);
    }
}

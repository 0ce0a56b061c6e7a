package io.ordertimeout.adapter.persistence.testing;

import static org.awaitility.Awaitility.await;

import io.ordertimeout.domain.testing.ServerProcess;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The newest PostgreSQL that Debian installed, or else the one on the PATH; 15 or later. It sorts text as a dictionary
 * does, so that a missing {@code COLLATE "C"} shows.
 *
 * <p>PostgreSQL refuses to run as root, so root runs it as {@code nobody}. That user may be unable to enter the
 * checkout, so the files go into the temporary folder, and are deleted when the JVM ends.
 */
final class PostgreSqlServer extends DatabaseServer {
    private static final boolean ROOT = System.getProperty("user.name").equals("root");
    private static final String NOBODY = "65534";

    private PostgreSqlServer() {
        super(DatabaseProduct.POSTGRESQL, Path.of(System.getProperty("java.io.tmpdir")));
    }

    static PostgreSqlServer create() {
        PostgreSqlServer server = new PostgreSqlServer();
        ServerProcess.afterAllHaveEnded(server::cleanUp);
        return server;
    }

    @Override
    public String url(String schema, int port) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/" + (schema.isEmpty() ? "postgres" : schema);
    }

    @Override
    public long deadlocks(String schema) {
        return statistic(schema, "SELECT deadlocks FROM pg_stat_database WHERE datname = current_database()");
    }

    @Override
    public long rowsUpdated(String schema) {
        return statistic(schema, "SELECT COALESCE(SUM(n_tup_upd), 0) FROM pg_stat_user_tables");
    }

    /** A session may keep its statistics to itself until it ends. */
    private long statistic(String schema, String query) {
        await().until(() -> sql("").queryForList("SELECT pid FROM pg_stat_activity WHERE datname = ?", schema)
                .isEmpty());
        return sql(schema).queryForObject(query, long.class);
    }

    @Override
    List<String> prepare() throws IOException {
        Path password = Files.writeString(home.resolve("password"), PASSWORD);
        giveToServer(home);
        giveToServer(password);
        return command(
                "initdb",
                "--username=" + USER,
                "--pwfile=" + password,
                // Tests open many connections, and SCRAM's hashing in the driver would be their largest cost.
                "--auth=password",
                "--encoding=UTF8",
                "--locale=C",
                "--locale-provider=icu",
                "--icu-locale=en-US",
                "--no-sync");
    }

    /** Starts as a standby, from a copy of the primary's files. */
    void startAsReplicaOf(DatabaseServer primary) {
        giveToServer(home);
        runToEnd(command(
                "pg_basebackup",
                "--dbname=postgresql://%s:%s@127.0.0.1:%d".formatted(USER, PASSWORD, primary.port()),
                "--write-recovery-conf",
                "--create-slot",
                "--slot=replica",
                "--checkpoint=fast",
                "--no-sync"));
        restart();
    }

    private static void giveToServer(Path path) {
        try {
            if (ROOT) {
                Files.setAttribute(path, "unix:uid", Integer.valueOf(NOBODY));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    List<String> serverCommand() {
        return command(
                "postgres",
                "--listen-addresses=127.0.0.1",
                "--port=" + port(),
                "--unix-socket-directories=",
                "--timezone=Asia/Kathmandu",
                "--max-connections=500",
                // The default leaves files in /dev/shm when the server is killed.
                "--dynamic-shared-memory-type=mmap");
    }

    private List<String> command(String program, String... arguments) {
        List<String> command = new ArrayList<>();
        if (ROOT) {
            command.addAll(List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
        }
        command.addAll(launcher());
        command.addAll(List.of(locate(program), "-D", home.resolve("data").toString()));
        command.addAll(List.of(arguments));
        return command;
    }

    private static String locate(String program) {
        return Stream.ofNullable(new File("/usr/lib/postgresql").listFiles())
                .flatMap(Stream::of)
                .sorted(Comparator.reverseOrder())
                .map(version -> new File(version, "bin/" + program))
                .filter(File::canExecute)
                .map(File::getPath)
                .findFirst()
                .orElse(program);
    }

    private void cleanUp() {
        try (Stream<Path> files = Files.walk(home)) {
            removeSharedMemory();
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A killed server leaves one System V segment behind, whose key and id are the lock file's seventh line. */
    private void removeSharedMemory() throws IOException {
        Path lock = home.resolve("data/postmaster.pid");
        if (Files.exists(lock)) {
            Files.readAllLines(lock).stream()
                    .skip(6)
                    .limit(1)
                    .map(line -> line.substring(line.lastIndexOf(' ') + 1))
                    .forEach(id -> run(List.of("ipcrm", "-m", id)).awaitExit());
        }
    }
}

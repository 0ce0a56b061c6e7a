package io.ordertimeout.adapter.persistence.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.domain.testing.ServerProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * A real database server on loopback, with its default durability and an odd time zone. A schema is what
 * {@code CREATE DATABASE} makes, on PostgreSQL too; the empty name connects to none in particular.
 */
public abstract class DatabaseServer implements AutoCloseable {
    public static final String USER = "shop";
    public static final String PASSWORD = "tea-and-biscuits";

    final Path home;

    private final DatabaseProduct product;
    private final int port = ServerProcess.freePort();
    private final AtomicInteger schemas = new AtomicInteger();
    private final List<String> addedOptions = new ArrayList<>();
    private List<String> launcher = List.of();
    private volatile ServerProcess process;

    /** Its files go into a new folder under the parent. */
    DatabaseServer(DatabaseProduct product, Path parent) {
        this.product = product;
        try {
            home = Files.createTempDirectory(Files.createDirectories(parent.toAbsolutePath()), product + "-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes the server's files, and returns the command that then makes its data folder. */
    abstract List<String> prepare() throws IOException;

    abstract List<String> serverCommand();

    /** Which product the answer to {@code SELECT version()} belongs to. */
    private static DatabaseProduct productOf(String version) {
        if (version.startsWith("PostgreSQL")) {
            return DatabaseProduct.POSTGRESQL;
        }
        return version.contains("MariaDB") ? DatabaseProduct.MARIADB : DatabaseProduct.MYSQL;
    }

    /** The URL through another port of loopback, such as a proxy's. */
    public abstract String url(String schema, int port);

    /** A running count that includes this schema's deadlocks. Read it while nothing is connected to the schema. */
    public abstract long deadlocks(String schema);

    /** A running count that includes this schema's updated rows. Read it while nothing is connected to the schema. */
    public abstract long rowsUpdated(String schema);

    public String url(String schema) {
        return url(schema, port);
    }

    public DatabaseSettings settings(String schema) {
        return DatabaseSettings.server(url(schema), USER, PASSWORD);
    }

    public DatabaseProduct product() {
        return product;
    }

    public int port() {
        return port;
    }

    /** Makes an empty schema, and returns its name. */
    public String newSchema() {
        String name = "shop" + schemas.incrementAndGet();
        execute("", "CREATE DATABASE " + name);
        return name;
    }

    public Connection connect(String schema) throws SQLException {
        return DriverManager.getConnection(url(schema), USER, PASSWORD);
    }

    /** Plain SQL, on a new connection for each statement. */
    public JdbcTemplate sql(String schema) {
        return TestDatabase.sql(settings(schema));
    }

    public void execute(String schema, String sql) {
        try (Connection connection = connect(schema);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(sql, e);
        }
    }

    /** Starts it again after {@link #close}, on the same port and files. */
    public void restart() {
        List<String> command = new ArrayList<>(serverCommand());
        command.addAll(addedOptions);
        process = run(command).awaitPort(port);
        String version =
                await().atMost(Duration.ofMinutes(1)).ignoreExceptions().until(this::version, Objects::nonNull);
        assertThat(productOf(version)).as("the server of version %s", version).isEqualTo(product);
        // scripts/test looks for this line, to be sure which server the tests ran on.
        System.out.println("Test server: " + product + " " + version);
    }

    public ServerProcess process() {
        return process;
    }

    public void freeze() {
        process.freeze();
    }

    public void thaw() {
        process.thaw();
    }

    /** Sends SIGKILL. */
    @Override
    public void close() {
        process.close();
    }

    /** For each later start. */
    final void addOptions(String... options) {
        addedOptions.addAll(List.of(options));
    }

    /** A command such as {@code env}, through which the server's programs are run from now on. */
    final void launchWith(List<String> command) {
        launcher = command;
    }

    final List<String> launcher() {
        return launcher;
    }

    final void initializeAndStart() {
        try {
            runToEnd(prepare());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        restart();
    }

    final void runToEnd(List<String> command) {
        try (ServerProcess program = run(command)) {
            assertThat(program.awaitExit()).withFailMessage(program::log).isZero();
        }
    }

    final ServerProcess run(List<String> command) {
        return ServerProcess.start(new ProcessBuilder(command).directory(home.toFile()), home.resolve("server.log"));
    }

    private String version() throws SQLException {
        try (Connection connection = connect("");
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT version()")) {
            row.next();
            return row.getString(1);
        }
    }
}

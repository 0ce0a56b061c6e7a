package io.ordertimeout.systemtests.testing;

import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.domain.testing.ServerProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The packaged jar as a process of its own, in a folder of its own under {@code target}. */
public final class Service implements AutoCloseable {
    private static final String READY = "order-timeout is ready";

    private final Path home;
    private final int port = ServerProcess.freePort();
    private final Map<String, String> flags = new LinkedHashMap<>();
    private final Map<String, String> variables = new HashMap<>();
    /** Made to start quickly rather than to run fast. */
    private List<String> jvmOptions = List.of("-Xmx256m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private ServerProcess process;
    private int launches;

    /** Not started yet. With nothing else set it runs on the embedded H2, in its own folder. */
    public Service() {
        try {
            home = Files.createTempDirectory(
                    Files.createDirectories(Path.of("target").toAbsolutePath()), "service");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        flags.put("server.port", Integer.toString(port));
    }

    public static Path jar() {
        return Path.of(System.getProperty("service.jar"));
    }

    /** Sets {@code order-timeout.<name>}, for the next start. */
    public Service set(String name, Object value) {
        return flag("order-timeout." + name, value);
    }

    public Service unset(String name) {
        flags.remove("order-timeout." + name);
        return this;
    }

    public Service flag(String name, Object value) {
        flags.put(name, value.toString());
        return this;
    }

    public Service variable(String name, String value) {
        variables.put(name, value);
        return this;
    }

    public Service on(DatabaseServer server, String schema) {
        return on(server, schema, server.port());
    }

    /** Through another port of loopback, such as a proxy's. */
    public Service on(DatabaseServer server, String schema, int port) {
        return flag("spring.datasource.url", server.url(schema, port))
                .flag("spring.datasource.username", DatabaseServer.USER)
                .flag("spring.datasource.password", DatabaseServer.PASSWORD);
    }

    /** Replaces the default options. */
    public Service jvm(String... options) {
        jvmOptions = List.of(options);
        return this;
    }

    /** Starts it, for the first time or again, and waits until it is ready. */
    public Service start() {
        return launch().awaitReady();
    }

    /** Starts it without waiting. */
    public Service launch() {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(jvmOptions);
        command.addAll(List.of("-jar", jar().toString()));
        flags.forEach((name, value) -> command.add("--" + name + "=" + value));
        ProcessBuilder builder = new ProcessBuilder(command).directory(home.toFile());
        builder.environment().putAll(variables);
        process = ServerProcess.start(builder, home.resolve("service-" + ++launches + ".log"));
        return this;
    }

    public Service awaitReady() {
        process.awaitPort(port);
        await().atMost(Duration.ofMinutes(1))
                .pollInterval(Duration.ofMillis(20))
                .until(() -> process.log().contains(READY));
        return this;
    }

    /** The current or last process: to freeze or stop it, or to read its log. */
    public ServerProcess process() {
        return process;
    }

    /** Its working folder, where it looks for {@code application.yml} and keeps {@code data}. */
    public Path home() {
        return home;
    }

    public int port() {
        return port;
    }

    public URI url() {
        return URI.create("http://127.0.0.1:" + port);
    }

    public Api api() {
        return new Api(url(), Map.of());
    }

    /** Sends SIGKILL. */
    @Override
    public void close() {
        if (process != null) {
            process.close();
        }
    }
}

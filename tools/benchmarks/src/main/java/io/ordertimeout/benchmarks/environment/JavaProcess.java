package io.ordertimeout.benchmarks.environment;

import io.ordertimeout.domain.testing.ServerProcess;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A Java server in a process of its own, with a 256 MB heap and the options in {@code JAVA_OPTS}. */
public final class JavaProcess implements AutoCloseable {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    private static final List<String> HEAP = List.of("-Xmx256m", "-XX:+ExitOnOutOfMemoryError");

    private final int port = ServerProcess.freePort();
    private final ServerProcess process;
    private final Duration timeToReady;

    /** Returns once the process has logged the text. */
    public JavaProcess(List<String> arguments, String readyText) {
        List<String> command = new ArrayList<>();
        command.add(JAVA);
        command.addAll(HEAP);
        command.addAll(extraOptions());
        command.addAll(arguments);
        command.add("--server.port=" + port);
        ProcessBuilder builder = new ProcessBuilder(command);
        // Settings in the caller's environment could point it at real servers.
        builder.environment().keySet().removeIf(name -> name.matches("(SPRING|SERVER|MANAGEMENT|ORDER_?TIMEOUT)_.*"));

        long began = System.nanoTime();
        process = ServerProcess.start(builder, Path.of("jvm-" + port + ".log"));
        process.awaitPort(port);
        if (!Waits.until(Duration.ofMinutes(1), () -> process.log().contains(readyText))) {
            process.close();
            throw new IllegalStateException("The server did not become ready:\n" + process.log());
        }
        timeToReady = Duration.ofNanos(System.nanoTime() - began);
    }

    public static List<String> extraOptions() {
        return Stream.of(System.getenv().getOrDefault("JAVA_OPTS", "").split("\\s+"))
                .filter(option -> !option.isEmpty())
                .toList();
    }

    public int port() {
        return port;
    }

    public Duration timeToReady() {
        return timeToReady;
    }

    public Duration cpuTime() {
        return ProcessHandle.of(process.pid())
                .flatMap(handle -> handle.info().totalCpuDuration())
                .orElseThrow();
    }

    /** Sends SIGKILL, and waits for its end. */
    public void kill() {
        process.close();
    }

    /** Stops it gently, so that a flight recording is written, and passes on its complaints. */
    @Override
    public void close() {
        try (process) {
            process.stop();
            process.log()
                    .lines()
                    .filter(line -> line.matches(".*(WARN|ERROR|OutOfMemoryError).*"))
                    .limit(10)
                    .forEach(line -> Progress.say("  log: " + line));
        }
    }
}

package io.ordertimeout.systemtests.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.domain.testing.ServerProcess;
import io.ordertimeout.systemtests.testing.Service;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;

/** A packaged release, run with any arguments in a 256 MB heap. Its logs go into its working folder. */
record Jar(Path file, Path home) {

    static Jar current(Path home) {
        return new Jar(Service.jar(), home);
    }

    ServerProcess launch(List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:TieredStopAtLevel=1",
                "-jar",
                file.toString()));
        command.addAll(arguments);
        return ServerProcess.start(
                new ProcessBuilder(command).directory(home.toFile()), home.resolve(UUID.randomUUID() + ".log"));
    }

    /** Returns all that it printed, once it has ended with this status and shown no password or stack trace. */
    String run(int status, List<String> arguments) {
        try (ServerProcess process = launch(arguments)) {
            assertThat(process.awaitExit()).as(process::log).isEqualTo(status);
            assertThat(process.log()).doesNotContain(DatabaseServer.PASSWORD, "\tat ");
            return process.log();
        }
    }

    /** Returns as soon as the log has a match, so that the caller can kill the process at that point. */
    static void awaitLog(ServerProcess process, String regex) {
        Pattern pattern = Pattern.compile(regex);
        await().atMost(Duration.ofMinutes(30))
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(10))
                .until(() ->
                        !process.isAlive() || pattern.matcher(process.log()).find());
        assertThat(process.log()).containsPattern(pattern);
    }
}

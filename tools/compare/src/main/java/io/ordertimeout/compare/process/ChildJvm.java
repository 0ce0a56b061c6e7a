package io.ordertimeout.compare.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ordertimeout.compare.measure.Contender.CancellationListener;
import io.ordertimeout.compare.servers.CannotCompareException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.springframework.util.ClassUtils;
import tools.jackson.databind.json.JsonMapper;

/** A running {@link ChildMain}, and the pipes to it. */
final class ChildJvm {
    /** Runs another main class from the packaged jar, whose libraries are nested. */
    private static final String JAR_LAUNCHER = "org.springframework.boot.loader.launch.PropertiesLauncher";

    private static final int LONGEST_CALL_MINUTES = 3;

    private final Process process;
    private final PrintWriter requests;
    private final BlockingQueue<Reply> replies = new LinkedBlockingQueue<>();
    private final CompletableFuture<?> reading;

    ChildJvm(CancellationListener listener) {
        try {
            this.process = new ProcessBuilder(command())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
        } catch (IOException e) {
            throw new CannotCompareException("Cannot start a child JVM for the restart: " + e.getMessage());
        }
        this.requests = new PrintWriter(process.outputWriter(UTF_8), true);
        this.reading = CompletableFuture.runAsync(() -> read(listener), task -> new Thread(task).start())
                .handle((end, failure) -> {
                    replies.add(new Reply.Failed("it ended unexpectedly"));
                    return null;
                });
    }

    synchronized <R extends Reply> R call(Request request, Class<R> expected) {
        requests.println(JsonMapper.shared().writeValueAsString(request));
        try {
            Reply reply = replies.poll(LONGEST_CALL_MINUTES, TimeUnit.MINUTES);
            if (expected.isInstance(reply)) {
                return expected.cast(reply);
            }
            throw new CannotCompareException("A variant's child JVM failed: "
                    + (reply instanceof Reply.Failed failed ? failed.reason() : "it does not answer"));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    /** Sends SIGKILL, and returns when the process is gone and all that it had reported is passed on. */
    void kill() {
        // Through the handle, since the Process would also close the pipe with lines still in it.
        process.toHandle().destroyForcibly();
        process.onExit().join();
        reading.join();
        requests.close();
    }

    private void read(CancellationListener listener) {
        // The JVM's own warnings come this way too, and a kill can cut the last line short.
        process.inputReader(UTF_8)
                .lines()
                .filter(line -> line.startsWith("{") && line.endsWith("}"))
                .map(line -> JsonMapper.shared().readValue(line, Reply.class))
                .forEach(reply -> {
                    if (reply instanceof Reply.Cancelled order) {
                        listener.cancelled(order.id(), order.firedBy(), order.committedAt());
                    } else {
                        replies.add(reply);
                    }
                });
    }

    private static List<String> command() {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                // Many start at once, and each has little to do.
                "-XX:TieredStopAtLevel=1",
                "-Xms32m",
                // A killed JVM would leave this file behind.
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path")));
        if (ClassUtils.isPresent(JAR_LAUNCHER, null)) {
            command.addAll(List.of("-Dloader.main=" + ChildMain.class.getName(), JAR_LAUNCHER));
        } else {
            command.add(ChildMain.class.getName());
        }
        return command;
    }
}

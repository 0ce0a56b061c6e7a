package io.ordertimeout.compare.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Locale;
import java.util.UUID;

/** A {@code redis-server} from PATH on a free loopback port, with stock settings but for saving nothing. */
record RedisProcess(Process process, String url) implements AutoCloseable {
    /** Throws if there is no such program, or it ends before it is ready. */
    static RedisProcess start() throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        String password = UUID.randomUUID().toString();
        Process process = new ProcessBuilder("redis-server", "-")
                .redirectErrorStream(true)
                .start();
        try (OutputStream config = process.getOutputStream()) {
            config.write(String.join(
                            "\n",
                            "bind 127.0.0.1",
                            "port " + port,
                            "requirepass " + password,
                            "save \"\"",
                            // Or it would load a dump that lies in the working folder.
                            "dbfilename order-timeout-compare-" + port + ".rdb",
                            "notify-keyspace-events Ex\n")
                    .getBytes(UTF_8));
        }
        BufferedReader log = process.inputReader(UTF_8);
        String last = "";
        for (String line = log.readLine(); line != null; line = log.readLine()) {
            if (line.toLowerCase(Locale.ROOT).contains("ready to accept connections")) {
                return new RedisProcess(process, "redis://:" + password + "@127.0.0.1:" + port);
            }
            last = line;
        }
        throw new IOException("redis-server ended: " + last);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}

package io.ordertimeout.adapter.redis.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.ordertimeout.tcpproxy.TcpProxy;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;

/** A proxy on loopback that passes each command through a rule on its way to a real Redis. */
public final class RedisProxy implements AutoCloseable {
    private final AtomicInteger connections = new AtomicInteger();
    private final TcpProxy proxy;
    private volatile UnaryOperator<List<String>> rule = UnaryOperator.identity();

    public RedisProxy(RedisServer redis) {
        proxy = TcpProxy.to(redis.port(), this::commands);
    }

    /** A command that Redis answers with this error, which so keeps its place among the replies. */
    public static List<String> error(String message) {
        return List.of("EVAL", "return redis.error_reply(ARGV[1])", "0", message);
    }

    /** The rule gets a command's words, and returns those to send instead. */
    public void rewrite(UnaryOperator<List<String>> rule) {
        this.rule = rule;
    }

    public String url() {
        return "redis://" + proxy.address();
    }

    /** How many it has accepted so far. */
    public int connections() {
        return connections.get();
    }

    @Override
    public void close() {
        proxy.close();
    }

    private TcpProxy.Pieces commands(InputStream client) {
        connections.incrementAndGet();
        InputStream in = new BufferedInputStream(client);
        return () -> {
            // Read first: the rule may change while the connection is idle.
            List<String> command = readCommand(in);
            return encode(rule.apply(command));
        };
    }

    private static List<String> readCommand(InputStream in) throws IOException {
        List<String> words = new ArrayList<>();
        for (int left = readLength(in); left > 0; left--) {
            words.add(new String(in.readNBytes(readLength(in)), ISO_8859_1));
            in.skipNBytes(2);
        }
        return words;
    }

    /** Reads a line such as {@code *3} or {@code $12}. */
    private static int readLength(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException();
            }
            line.append((char) next);
        }
        return Integer.parseInt(line.substring(1).strip());
    }

    private static byte[] encode(List<String> words) {
        StringBuilder command = new StringBuilder("*" + words.size() + "\r\n");
        words.forEach(word -> command.append("$" + word.length() + "\r\n" + word + "\r\n"));
        return command.toString().getBytes(ISO_8859_1);
    }
}

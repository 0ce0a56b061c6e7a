package io.ordertimeout.benchmarks.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.io.CloseMode;

/** Calls one loopback port, over as many kept connections as there are calls at once. */
public final class LoopbackClient implements AutoCloseable {
    private static final int TIMEOUT_MILLIS = 300_000;
    /** Well below the time after which a server closes an idle connection. */
    private static final long LONGEST_IDLE_NANOS = Duration.ofSeconds(15).toNanos();

    private record Kept(DefaultBHttpClientConnection connection, long since) {}

    private final int port;
    private final Queue<Kept> idle = new ConcurrentLinkedQueue<>();

    public LoopbackClient(int port) {
        this.port = port;
    }

    public String get(String path) {
        return call("GET", path, "");
    }

    public String post(String path, String json) {
        return call("POST", path, json);
    }

    /** Returns the reply's body. Any status but 2xx is thrown. */
    public String call(String method, String path, String json) {
        try {
            DefaultBHttpClientConnection connection = borrow();
            ClassicHttpRequest request = request(method, path, json.getBytes(UTF_8));
            connection.sendRequestHeader(request);
            connection.sendRequestEntity(request);
            connection.flush();
            ClassicHttpResponse response = connection.receiveResponseHeader();
            connection.receiveResponseEntity(response);
            String body = new String(EntityUtils.toByteArray(response.getEntity()), UTF_8);
            if (response.getCode() / 100 != 2) {
                connection.close(CloseMode.IMMEDIATE);
                throw new IllegalStateException(method + " " + path + " gave " + response.getCode() + " " + body);
            }
            idle.add(new Kept(connection, System.nanoTime()));
            return body;
        } catch (IOException | HttpException e) {
            throw new IllegalStateException(method + " " + path + " failed", e);
        }
    }

    @Override
    public void close() {
        idle.forEach(kept -> kept.connection().close(CloseMode.IMMEDIATE));
    }

    private DefaultBHttpClientConnection borrow() throws IOException {
        for (Kept kept = idle.poll(); kept != null; kept = idle.poll()) {
            if (System.nanoTime() - kept.since() < LONGEST_IDLE_NANOS) {
                return kept.connection();
            }
            kept.connection().close(CloseMode.IMMEDIATE);
        }
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(TIMEOUT_MILLIS);
        DefaultBHttpClientConnection connection = new DefaultBHttpClientConnection(Http1Config.DEFAULT);
        connection.bind(socket);
        return connection;
    }

    private ClassicHttpRequest request(String method, String path, byte[] body) {
        ClassicHttpRequest request = new BasicClassicHttpRequest(method, null, null, path);
        request.addHeader("Host", "127.0.0.1:" + port);
        request.addHeader("Content-Type", "application/json");
        request.addHeader("Content-Length", body.length);
        request.setEntity(new ByteArrayEntity(body, null));
        return request;
    }
}

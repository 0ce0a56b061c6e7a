package io.ordertimeout.benchmarks.http;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.impl.bootstrap.HttpServer;
import org.apache.hc.core5.http.impl.bootstrap.ServerBootstrap;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.apache.hc.core5.io.CloseMode;

/** A plain HTTP server with a thread for each connection, which takes little from what is being timed. */
public final class LoopbackServer implements AutoCloseable {
    /** Returns the body of a 200. An exception becomes a 500. */
    @FunctionalInterface
    public interface Handler {
        String handle(HttpRequest request, byte[] body) throws Exception;
    }

    private final HttpServer server;

    /** Port 0 is any free one. */
    public LoopbackServer(int port, Handler handler) {
        server = ServerBootstrap.bootstrap()
                .setLocalAddress(InetAddress.getLoopbackAddress())
                .setListenerPort(port)
                .setSocketConfig(SocketConfig.custom().setTcpNoDelay(true).build())
                .setRequestRouter((any, context) -> (request, response, same) -> {
                    byte[] body =
                            request.getEntity() == null ? new byte[0] : EntityUtils.toByteArray(request.getEntity());
                    String reply;
                    try {
                        reply = handler.handle(request, body);
                    } catch (Exception e) {
                        response.setCode(500);
                        reply = e + ", caused by " + e.getCause();
                    }
                    response.setEntity(new StringEntity(reply, ContentType.TEXT_PLAIN));
                })
                .create();
        try {
            server.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int port() {
        return server.getLocalPort();
    }

    @Override
    public void close() {
        server.close(CloseMode.IMMEDIATE);
    }
}

package io.ordertimeout.systemtests.dashboard;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** A reverse proxy that serves a service under a path prefix, which it strips. It rewrites nothing in a reply. */
final class PrefixProxy implements AutoCloseable {
    private static final String PREFIX = "/ops/timeouts";
    private static final Set<String> OWN_HEADERS = Set.of("connection", "content-length", "host", "transfer-encoding");

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final URI target;
    private final boolean sendsPrefix;
    private final HttpServer server;

    PrefixProxy(URI target, boolean sendsPrefix) throws IOException {
        this.target = target;
        this.sendsPrefix = sendsPrefix;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext(PREFIX + "/", this::forward);
        server.start();
    }

    URI url() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + PREFIX);
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void forward(HttpExchange exchange) throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create(target + exchange.getRequestURI().toString().substring(PREFIX.length())))
                .method(
                        exchange.getRequestMethod(),
                        HttpRequest.BodyPublishers.ofByteArray(
                                exchange.getRequestBody().readAllBytes()));
        copyHeaders(exchange.getRequestHeaders(), request::header);
        if (sendsPrefix) {
            request.header("X-Forwarded-Prefix", PREFIX);
        }
        try (exchange) {
            HttpResponse<byte[]> reply = client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray())
                    .join();
            copyHeaders(reply.headers().map(), exchange.getResponseHeaders()::add);
            exchange.sendResponseHeaders(reply.statusCode(), reply.body().length == 0 ? -1 : reply.body().length);
            exchange.getResponseBody().write(reply.body());
        }
    }

    private static void copyHeaders(Map<String, List<String>> from, BiConsumer<String, String> to) {
        from.forEach((name, values) -> {
            if (!OWN_HEADERS.contains(name.toLowerCase(Locale.ROOT))) {
                values.forEach(value -> to.accept(name, value));
            }
        });
    }
}

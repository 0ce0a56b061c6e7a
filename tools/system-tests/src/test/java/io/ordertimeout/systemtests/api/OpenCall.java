package io.ordertimeout.systemtests.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ordertimeout.systemtests.testing.Api;
import io.ordertimeout.systemtests.testing.Service;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.regex.Pattern;

/** A call that has sent its headers, and whose body the test sends when it likes. */
final class OpenCall implements AutoCloseable {
    private final Socket socket;

    OpenCall(Service service, String requestLine, String... headers) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), service.port());
        socket.setSoTimeout(18_000);
        socket.setTcpNoDelay(true);
        StringBuilder head = new StringBuilder(requestLine + "\r\nHost: localhost\r\n");
        for (String header : headers) {
            head.append(header).append("\r\n");
        }
        send(head + "\r\n");
    }

    /** Sends the body well after the headers. */
    static Api.Answer late(Service service, String request, String body, String... headers) throws Exception {
        String start = request + " HTTP/1.0\r\nContent-Length: " + body.getBytes(UTF_8).length;
        try (OpenCall call = new OpenCall(service, start, headers)) {
            Thread.sleep(200);
            return call.send(body).answer();
        }
    }

    OpenCall send(String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(UTF_8));
        return this;
    }

    /** Returns only once the service has closed the connection. */
    Api.Answer answer() throws IOException {
        return Calls.readUntilClosed(socket);
    }

    /** The status of each reply on the connection, once the service has closed it. */
    List<Integer> statuses() throws IOException {
        return Pattern.compile("HTTP/1\\.1 (\\d{3})")
                .matcher(new String(socket.getInputStream().readAllBytes(), UTF_8))
                .results()
                .map(status -> Integer.valueOf(status.group(1)))
                .toList();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}

package io.ordertimeout.systemtests.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.systemtests.testing.Api;
import io.ordertimeout.systemtests.testing.Service;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpHeaders;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What these tests need beyond a well-behaved client. */
final class Calls {
    private Calls() {}

    /** JSON written with single quotes. */
    static String json(String text) {
        return text.replace('\'', '"');
    }

    /** Checks that the answer is this problem, and returns it. */
    static JsonNode problem(Api.Answer answer, int status, String code) {
        JsonNode problem = answer.expect(status);
        assertThat(answer.headers().firstValue("Content-Type")).hasValue("application/problem+json");
        assertThat(problem.path("code").asString()).as(answer.text()).isEqualTo(code);
        assertThat(problem.path("status").asInt()).isEqualTo(status);
        return problem;
    }

    static List<String> each(JsonNode items, String pointer) {
        return items.valueStream().map(item -> item.at(pointer).asString()).toList();
    }

    static Api.Answer raw(Service service, String request, String... headers) {
        return raw(service, request, new byte[0], headers);
    }

    /** Sends just these bytes, as HTTP/1.0 so that the reply is not chunked. */
    static Api.Answer raw(Service service, String request, byte[] body, String... headers) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), service.port())) {
            socket.setSoTimeout(30_000);
            String head = Stream.concat(
                            Stream.of(request + " HTTP/1.0", "Content-Length: " + body.length), Stream.of(headers))
                    .collect(Collectors.joining("\r\n", "", "\r\n\r\n"));
            socket.getOutputStream().write(head.getBytes(UTF_8));
            socket.getOutputStream().write(body);
            return readUntilClosed(socket);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Api.Answer readUntilClosed(Socket socket) throws IOException {
        String[] reply = new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
        Map<String, List<String>> fields = reply[0].lines()
                .skip(1)
                .map(line -> line.split(": ", 2))
                .collect(Collectors.groupingBy(
                        field -> field[0], Collectors.mapping(field -> field[1], Collectors.toList())));
        return new Api.Answer(
                Integer.parseInt(reply[0].substring(9, 12)), HttpHeaders.of(fields, (name, value) -> true), reply[1]);
    }
}

package io.ordertimeout.bootstrap.api;

import static io.ordertimeout.bootstrap.api.Calls.each;
import static io.ordertimeout.bootstrap.api.Calls.json;
import static io.ordertimeout.bootstrap.api.Calls.problem;
import static io.ordertimeout.bootstrap.api.OpenCall.late;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ordertimeout.bootstrap.api.Shared.Guarded;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The service has 400 threads, and room for about 650 requests that wait for their bodies. */
class SlowBodiesIT {
    private static final String KEY = "Authorization: Bearer " + Guarded.KEY;
    private static final String NO_KEY = "Authorization: none";
    private static final String SHORT = "Content-Length: 100";
    private static final String LONG = "Content-Length: 30000000";
    private static final String CHUNKED = "Transfer-Encoding: chunked";

    private final List<OpenCall> calls = new ArrayList<>();

    @AfterEach
    void hangUp() throws IOException {
        for (OpenCall call : calls) {
            call.close();
        }
    }

    @Test
    void slowBodiesTimeOutWhileOtherCallsAndASteadyUploadAreServed() throws Exception {
        String part = " ".repeat(256 * 1024);
        String orders = json("{'orders':[{'id':'steady'}]}");
        OpenCall upload = open(
                        "POST /v1/orders/batch HTTP/1.0",
                        KEY,
                        "Content-Length: " + (3 * part.length() + orders.length()))
                .send(part);
        List<OpenCall> slow = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            slow.add(open("POST /v1/orders HTTP/1.1", KEY, SHORT).send("{"));
            slow.add(open("POST /v1/orders HTTP/1.1", NO_KEY, SHORT));
            slow.add(open("POST /v1/orders/batch HTTP/1.1", KEY, LONG).send("{"));
            slow.add(open("POST /v1/orders/batch HTTP/1.1", KEY, CHUNKED).send("1"));
            slow.add(open("PUT /nothing HTTP/1.1", KEY, CHUNKED).send("9\r\n{"));
            slow.add(open("GET /actuator/health HTTP/1.1", NO_KEY, LONG));
            slow.add(open("DELETE /v1/timers/a/b HTTP/1.1", KEY, SHORT));
            slow.add(open("POST /v1/orders/batch HTTP/1.1", NO_KEY, LONG).send("{"));
        }

        Guarded.API.get("/actuator/health/liveness").expect(200);
        late(Guarded.SERVICE, "POST /v1/orders", json("{'id':'meanwhile'}"), KEY)
                .expect(201);
        Guarded.API
                .post("/v1/orders/batch", json("{'orders':[{'id':'meanwhile2'}]}"))
                .expect(200);
        upload.send(part);

        List<String> details = new ArrayList<>();
        for (OpenCall call : slow) {
            details.add(
                    problem(call.answer(), 408, "request_timeout").get("detail").asString());
        }
        assertThat(details)
                .anyMatch(detail -> detail.contains("made room"))
                .anyMatch(detail -> detail.contains("within 10 s"));
        assertThat(each(upload.send(part + orders).answer().expect(200).get("results"), "/status"))
                .containsExactly("201");
    }

    @Test
    void headersThatNeverEndAreCutOff() throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), Guarded.SERVICE.port())) {
            OutputStream out = socket.getOutputStream();
            out.write("GET /v1/status HTTP/1.1\r\nX-Slow: ".getBytes(UTF_8));

            assertThatThrownBy(() -> {
                        for (int i = 0; i < 100; i++) {
                            Thread.sleep(250);
                            out.write('x');
                        }
                    })
                    .isInstanceOf(SocketException.class);
        }
    }

    @Test
    void aBodyIsNotAwaitedWhereTomcatAnswersByItself() throws IOException {
        assertThat(open("TRACE / HTTP/1.1", SHORT).answer().status()).isEqualTo(405);
        assertThat(open("OPTIONS * HTTP/1.1", CHUNKED).answer().status()).isEqualTo(200);
        problem(open("POST /%00 HTTP/1.1", SHORT).answer(), 400, "bad_request");
        problem(open("POST /WEB-INF/a HTTP/1.1", LONG).answer(), 404, "not_found");
    }

    @Test
    void aBodyThatCannotBeReadToItsEndIsRefusedAtOnce() throws IOException {
        problem(
                open("POST /v1/orders/batch HTTP/1.1", KEY, "Content-Length: 9999999999")
                        .answer(),
                413,
                "body_too_large");
    }

    @Test
    void aBrokenChunkEndsTheCallWithNothingDone() throws IOException {
        OpenCall call = open("POST /v1/orders HTTP/1.1", KEY, CHUNKED).send(json("f\r\n{'id':'broken'}\r\noops\r\n"));

        assertThat(call.isClosedUnanswered()).isTrue();
        Guarded.API.get("/v1/orders/broken").expect(404);
    }

    @Test
    void aLateBodyLeavesTheIdInThePathAsItWas() throws Exception {
        Guarded.API.place("gid://late/../a;%", "1h");

        assertThat(late(Guarded.SERVICE, "POST /v1/orders/gid:%2F%2Flate%2F..%2Fa%3B%25/cancel", "{}", KEY)
                        .expect(200)
                        .get("id")
                        .asString())
                .isEqualTo("gid://late/../a;%");
    }

    private OpenCall open(String requestLine, String... headers) throws IOException {
        OpenCall call = new OpenCall(Guarded.SERVICE, requestLine, headers);
        calls.add(call);
        return call;
    }
}

package io.ordertimeout.systemtests.api;

import static io.ordertimeout.systemtests.api.Calls.json;
import static io.ordertimeout.systemtests.api.Calls.problem;
import static io.ordertimeout.systemtests.api.OpenCall.late;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ordertimeout.systemtests.testing.Service;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The service waits 20 s for a silent caller, and {@link OpenCall} waits less. So no answer here is a timeout's. */
class SlowCallersIT {
    /** More than the service has threads. */
    private static final int MANY = 450;

    private static final String SHORT = "Content-Length: 100";
    private static final String CHUNKED = "Transfer-Encoding: chunked";

    private final List<AutoCloseable> opened = new ArrayList<>();

    @AfterEach
    void hangUp() throws Exception {
        for (AutoCloseable connection : opened) {
            connection.close();
        }
    }

    /** Tomcat's buffers for this many would fill the service's heap. */
    @Test
    void othersAreServedAmongThousandsOfSlowHeaders() throws IOException {
        for (int i = 1; i <= 5_000; i++) {
            sendHalfTheHeaders(Shared.SERVICE);
            // Also keeps the connections from outrunning Tomcat's queue of 100.
            if (i % 50 == 0) {
                Calls.raw(Shared.SERVICE, "GET /v1/dashboard", Shared.AUTHORIZATION)
                        .expect(200);
            }
        }
    }

    @Test
    void othersAreServedAmongSlowBodiesWithoutAKey() throws Exception {
        List<OpenCall> slowBodies = new ArrayList<>();
        for (int i = 0; i < MANY; i++) {
            slowBodies.add(open("POST /v1/orders HTTP/1.1", SHORT).send("{"));
        }

        late(Shared.SERVICE, "POST /v1/orders", json("{'id':'meanwhile'}"), Shared.AUTHORIZATION)
                .expect(201);
        for (OpenCall call : slowBodies) {
            problem(call.answer(), 401, "unauthorized");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "POST /v1/orders/batch, 401",
        "GET /actuator/health, 401",
        "GET /v3/api-docs, 401",
        "PUT /nothing, 401",
        "POST /v1/orders/a;b/cancel, 400",
        "POST /%00, 400",
        "POST /WEB-INF/a, 404",
        "TRACE /, 405",
        "OPTIONS *, 200"
    })
    void withoutAKeyNoBodyIsWaitedFor(String request, int status) throws IOException {
        for (String body : List.of(SHORT, "Content-Length: 30000000", CHUNKED)) {
            assertThat(open(request + " HTTP/1.1", body).statuses()).as(body).containsExactly(status);
        }
    }

    @Test
    void aBodyThatWasNotReadIsNotTakenForTheNextCall() throws IOException {
        String body = "GET /v1/status HTTP/1.0\r\n\r\n";

        assertThat(open("OPTIONS * HTTP/1.1", SHORT).send(body).statuses()).containsExactly(200);
    }

    @Test
    void aConnectionOutlastsCallsWithAndWithoutABody() throws IOException {
        String order = json("{'id':'kept-alive'}");
        OpenCall calls = open("GET /v1/status HTTP/1.1", Shared.AUTHORIZATION)
                .send("POST /v1/orders HTTP/1.1\r\nHost: localhost\r\n" + Shared.AUTHORIZATION + "\r\nContent-Length: "
                        + order.length() + "\r\n\r\n" + order)
                .send("POST /v1/orders/kept-alive/cancel HTTP/1.1\r\nHost: localhost\r\n" + Shared.AUTHORIZATION
                        + "\r\nContent-Length: 0\r\n\r\n")
                .send("GET /v1/orders/kept-alive HTTP/1.0\r\n" + Shared.AUTHORIZATION + "\r\n\r\n");

        assertThat(calls.statuses()).containsExactly(200, 201, 200, 200);
    }

    @Test
    void aBrokenChunkEndsTheCallWithNothingDone() throws IOException {
        OpenCall call = open("POST /v1/orders HTTP/1.1", Shared.AUTHORIZATION, CHUNKED)
                .send(json("f\r\n{'id':'broken'}\r\noops\r\n"));

        problem(call.answer(), 400, "bad_request");
        Shared.API.get("/v1/orders/broken").expect(404);
    }

    @Test
    @Tag("slow")
    void headersThatNeverEndAreCutOff() throws IOException {
        // The shared service may still be waiting for as many headers as it will.
        try (Service idle = new Service().start()) {
            Socket socket = sendHalfTheHeaders(idle);
            long start = System.nanoTime();

            assertThatThrownBy(() -> {
                        for (int i = 0; i < 100; i++) {
                            Thread.sleep(250);
                            socket.getOutputStream().write('x');
                        }
                    })
                    .isInstanceOf(SocketException.class);
            assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofSeconds(9));
        }
    }

    @Test
    @Tag("slow")
    void aBodyThatStopsArrivingTimesOut() throws IOException {
        try (Service impatient =
                new Service().flag("server.tomcat.connection-timeout", "1s").start()) {
            for (String start : List.of("", "{")) {
                try (OpenCall call = new OpenCall(impatient, "POST /v1/orders HTTP/1.1", SHORT)) {
                    problem(call.send(start).answer(), 408, "request_timeout");
                }
            }
            assertThat(impatient.process().log()).doesNotContain("ERROR");
        }
    }

    private OpenCall open(String requestLine, String... headers) throws IOException {
        OpenCall call = new OpenCall(Shared.SERVICE, requestLine, headers);
        opened.add(call);
        return call;
    }

    private Socket sendHalfTheHeaders(Service service) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), service.port());
        opened.add(socket);
        socket.getOutputStream().write("GET /v1/status HTTP/1.1\r\nX-Slow: ".getBytes(UTF_8));
        return socket;
    }
}

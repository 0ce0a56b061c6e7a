package io.ordertimeout.systemtests.api;

import static io.ordertimeout.systemtests.api.Calls.json;
import static io.ordertimeout.systemtests.api.Calls.problem;
import static io.ordertimeout.systemtests.api.Calls.raw;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.systemtests.testing.Api;
import java.io.ByteArrayInputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What depends on Tomcat: the errors that it finds by itself, and bodies as they arrive on a socket. */
class HttpIT {
    private final Api api = Shared.API;

    @ParameterizedTest
    @CsvSource({
        "GET /v1/orders?status=PAID&cursor=%00%21, 400, invalid_value",
        "GET /v1/timers?cursor=%00%21, 400, invalid_value",
        "GET /v1/events?after=999999999, 410, cursor_ahead",
        "GET /v1/orders/%2E%2E, 400, invalid_value",
        "GET /v1/timers/a%2Fb/c, 400, invalid_value",
        "GET /v1/orders?status=%zz, 400, bad_request",
        "GET /v1/orders/a%0Ab, 400, bad_request",
        "GET /v1/orders/a%00b, 400, bad_request",
        "GET /v1/orders/%FF, 400, bad_request",
        "GET /v1/orders/%ED%A0%80, 400, bad_request",
        "GET /v1/orders/100%, 400, bad_request",
        "GET /v1/orders//a, 400, bad_request",
        "GET /v1/orders/a\\b, 400, bad_request",
        "GET /v1/orders/a;b, 400, bad_request",
        "GET /v1/orders/{a}, 400, bad_request",
        "GET /error, 404, not_found",
        "TRACE /v1/orders, 405, method_not_allowed",
        "GET /v1/orders?sort=newest&cursor=x, 400, invalid_value",
        "POST /v1/webhooks/shop/replay?since=%2B999999999-01-01T00:00:00Z, 400, invalid_value"
    })
    void everyErrorIsAProblemEvenForABrowser(String request, int status, String code) {
        problem(raw(Shared.SERVICE, request, "Accept: text/html", Shared.AUTHORIZATION), status, code);
    }

    @Test
    void aBodyThatIsLabelledAsAFormIsStillJson() {
        byte[] body = json("{'id':'form','customerId':'张三 100%+a&b=c'}").getBytes(UTF_8);

        JsonNode order = raw(
                        Shared.SERVICE,
                        "POST /v1/orders",
                        body,
                        "Content-Type: application/x-www-form-urlencoded",
                        Shared.AUTHORIZATION)
                .expect(201);

        assertThat(order.get("customerId").asString()).isEqualTo("张三 100%+a&b=c");
    }

    @Test
    void aCallThatReadsItsQueryStillGetsSuchABody() {
        byte[] body = json("{'since':'yesterday'}").getBytes(UTF_8);

        problem(
                raw(
                        Shared.SERVICE,
                        "POST /v1/webhooks/shop/replay",
                        body,
                        "Content-Type: application/x-www-form-urlencoded",
                        Shared.AUTHORIZATION),
                400,
                "invalid_value");
    }

    @Test
    void theSenderOfALongBodySeesWhyItIsRefused() {
        problem(api.post("/v1/orders/batch", " ".repeat(33 * 1024 * 1024)), 413, "body_too_large");
    }

    @Test
    void aChunkedBodyHasTheSameLimits() throws Exception {
        assertThat(chunked("/v1/orders", json("{'id':'chunked'}"))).isEqualTo(201);
        assertThat(chunked("/v1/orders/batch", json("{'orders':[{'id':'chunked-1'}]}")))
                .isEqualTo(200);
        assertThat(chunked("/v1/orders", json("{'id':'endless'}") + " ".repeat(1024 * 1024)))
                .isEqualTo(413);
        assertThat(chunked("/v1/orders/batch", " ".repeat(33 * 1024 * 1024))).isEqualTo(413);
    }

    private static int chunked(String path, String body) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(Shared.SERVICE.url().resolve(path))
                .version(HttpClient.Version.HTTP_1_1)
                .header("Authorization", "Bearer " + Shared.KEY)
                .POST(HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body.getBytes(UTF_8))))
                .build();
        return HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.discarding())
                .statusCode();
    }
}

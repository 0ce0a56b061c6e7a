package io.ordertimeout.adapter.web.api;

import static io.ordertimeout.adapter.web.testing.Api.json;
import static io.ordertimeout.adapter.web.testing.Api.problem;

import io.ordertimeout.adapter.web.testing.ApiTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who is answered where no API key is set. */
class LocalOnlyTest extends ApiTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Host: shop.example",
                "Host: localhost.shop.example",
                "Host: 127.0.0.1.shop.example",
                "Origin: https://shop.example",
                "Origin: null",
                "Origin: http://localhost:1",
                "X-Forwarded-For: 127.0.0.1",
                "X-Forwarded-Proto: https",
                "Forwarded: for=192.0.2.1",
                "X-Real-IP: 192.0.2.1",
                "Via: 1.1 proxy"
            })
    void aCallThatIsNotPlainlyLocalChangesNothing(String header) {
        problem(api.with(header).post("/v1/orders", json("{'id':'foreign'}")), 403, "local_only");

        api.get("/v1/orders/foreign").expect(404);
    }

    @Test
    void anEncodedPathIsNoMoreLocal() {
        problem(api.with("Host: shop.example").get("/v1/orders/..%2Fx"), 403, "local_only");
    }

    @ParameterizedTest
    @ValueSource(strings = {"localhost:9000", "localhost", "127.0.0.1:8080", "[::1]:8080"})
    void theServicesOwnPagesAreAnswered(String host) {
        api.with("Host: " + host, "Origin: http://" + host).get("/v1/dashboard").expect(200);
    }
}

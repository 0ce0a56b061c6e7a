package io.ordertimeout.adapter.web.api;

import static io.ordertimeout.adapter.web.testing.Api.problem;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.web.testing.Api;
import io.ordertimeout.adapter.web.testing.ApiTest;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.test.context.TestPropertySource;

@TestPropertySource(
        properties = {
            "keys=" + ApiKeysTest.KEY + "," + ApiKeysTest.OTHER_KEY,
            "read-only-keys=" + ApiKeysTest.READ_ONLY_KEY
        })
class ApiKeysTest extends ApiTest {
    static final String KEY = "first-key-0123456789abcdef0123456789";
    static final String OTHER_KEY = "other-key-0123456789abcdef0123456789";
    static final String READ_ONLY_KEY = "read-only-key-0123456789abcdef012345";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "GET /v1/orders",
                "POST /v1/orders",
                "GET /v1/events",
                "GET /v1/status",
                "POST /v1/timeouts/pause",
                "GET /actuator/prometheus",
                "GET /nothing",
                "GET /%761/orders",
                "GET /v1%2Forders",
                "GET /v1/orders/INV%2F1",
                "GET /v1/orders/..%2F..%2Fassets%2Fmain.js"
            })
    void aCallWithoutAKeyIsRefused(String request) {
        Api.Answer answer = api.call(request, null);

        problem(answer, 401, "unauthorized");
        assertThat(answer.headers().getFirst("WWW-Authenticate")).isEqualTo("Bearer");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Bearer", "Bearer first-key", "Bearer " + KEY + "0", "Basic " + KEY, KEY})
    void aWrongKeyIsRefused(String authorization) {
        problem(api.with("Authorization: " + authorization).get("/v1/dashboard"), 401, "unauthorized");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Bearer " + KEY, "bearer  " + OTHER_KEY})
    void eachKeyMayWriteEvenThroughAProxy(String authorization) {
        Api caller = api.with("Authorization: " + authorization, "Host: shop.example", "X-Forwarded-For: 192.0.2.1");

        caller.place("A", "1h");
        assertThat(caller.get("/v1/dashboard").expect(200).get("mayWrite").asBoolean())
                .isTrue();
    }

    @Test
    void aReadOnlyKeyLooksButDoesNotAct() {
        Api reader = api.with("Authorization: Bearer " + READ_ONLY_KEY);
        service.place("A", Duration.ofHours(1));

        for (String call : List.of(
                "POST /v1/orders/A/cancel",
                "PUT /v1/orders/A/expiry",
                "DELETE /v1/timers/a/b",
                "POST /v1/timeouts/pause")) {
            problem(reader.call(call, "{}"), 403, "read_only_key");
        }
        assertThat(reader.order("A").get("status").asString()).isEqualTo("PENDING");
        assertThat(reader.get("/v1/dashboard").expect(200).get("mayWrite").asBoolean())
                .isFalse();
    }

    @Test
    void aStaticFileIsOpenOnlyToARequestWithoutABody() {
        assertThat(api.get("/assets/main.js").status()).isEqualTo(200);
        problem(api.call("GET /assets/main.js", "{}"), 401, "unauthorized");
    }
}

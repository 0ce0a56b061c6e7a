package io.ordertimeout.bootstrap.api;

import static io.ordertimeout.bootstrap.api.Calls.json;
import static io.ordertimeout.bootstrap.api.Calls.problem;
import static io.ordertimeout.bootstrap.api.Calls.raw;
import static io.ordertimeout.bootstrap.api.OpenCall.late;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.bootstrap.api.Shared.Guarded;
import io.ordertimeout.bootstrap.api.Shared.Keyless;
import io.ordertimeout.bootstrap.testing.Api;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecurityIT {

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
        Api.Answer answer = raw(Guarded.SERVICE, request);

        problem(answer, 401, "unauthorized");
        assertThat(answer.headers().firstValue("WWW-Authenticate")).hasValue("Bearer");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/assets/../v1/orders",
                "/assets/%2e%2e/v1/orders",
                "/assets/..;/v1/orders",
                "/assets/..%3B/v1/orders",
                "/assets/..%2Fv1%2Forders",
                "/assets/..%5Cv1%5Corders",
                "/assets/%252e%252e/v1/orders",
                "/actuator/health/..%2Fprometheus",
                "/actuator/health//../prometheus",
                "/actuator/health/%2E%2E/prometheus"
            })
    void anOpenPathLeadsToNoOther(String path) {
        assertThat(raw(Guarded.SERVICE, "GET " + path).status()).isIn(400, 401);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "Bearer",
                "Bearer first-key",
                "Bearer " + Guarded.KEY + "0",
                "Basic " + Guarded.KEY,
                Guarded.KEY
            })
    void aWrongKeyIsRefused(String authorization) {
        problem(raw(Guarded.SERVICE, "GET /v1/status", "Authorization: " + authorization), 401, "unauthorized");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Bearer " + Guarded.KEY, "bearer  " + Guarded.OTHER_KEY})
    void eachKeyOpensEverythingEvenThroughAProxy(String authorization) {
        for (String path : List.of("/v1/status", "/actuator/prometheus")) {
            Api.Answer answer = raw(
                    Guarded.SERVICE,
                    "GET " + path,
                    "Authorization: " + authorization,
                    "Host: shop.example",
                    "X-Forwarded-For: 192.0.2.1");

            assertThat(answer.status()).isEqualTo(200);
            assertThat(answer.headers().firstValue("Set-Cookie")).isEmpty();
            assertThat(answer.text() + Guarded.SERVICE.process().log())
                    .doesNotContain(Guarded.KEY, Guarded.OTHER_KEY, "generated security password");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/actuator/health",
                "/actuator/health/readiness",
                "/swagger-ui/index.html",
                "/swagger-ui/swagger-initializer.js",
                "/v3/api-docs",
                "/v3/api-docs/swagger-config"
            })
    void healthAndStaticFilesAreOpenUnderAStrictPolicy(String path) {
        Api.Answer answer = Guarded.SERVICE.api().get(path);

        assertThat(answer.status()).isEqualTo(200);
        assertThat(answer.headers().firstValue("Content-Security-Policy").orElseThrow())
                .contains("default-src 'none'", "frame-ancestors 'none'")
                .doesNotContain("unsafe", "*");
    }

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
    void withoutKeysACallThatIsNotPlainlyLocalChangesNothing(String header) {
        problem(
                raw(Keyless.SERVICE, "POST /v1/orders", json("{'id':'foreign'}").getBytes(UTF_8), header),
                403,
                "local_only");

        Keyless.API.get("/v1/orders/foreign").expect(404);
    }

    @Test
    void aCallWhoseBodyComesLateMeetsTheSameChecks() throws Exception {
        String order = json("{'id':'late-body'}");
        String key = "Authorization: Bearer " + Guarded.KEY;

        Api.Answer refused = late(Guarded.SERVICE, "POST /v1/orders", order);
        problem(refused, 401, "unauthorized");
        problem(late(Guarded.SERVICE, "GET /v1/status", order), 401, "unauthorized");
        problem(late(Keyless.SERVICE, "POST /v1/orders", order, "Origin: https://shop.example"), 403, "local_only");
        problem(late(Guarded.SERVICE, "POST /v1/orders/a;b/cancel", "{}", key), 400, "bad_request");
        Api.Answer placed =
                late(Guarded.SERVICE, "POST /v1/orders", order, key, "Content-Type: application/x-www-form-urlencoded");
        placed.expect(201);

        for (Api.Answer answer : List.of(refused, placed)) {
            assertThat(answer.headers().map())
                    .containsKeys("Content-Security-Policy", "X-Content-Type-Options", "Cache-Control");
        }
    }

    @Test
    void withoutKeysAnEncodedPathIsNoMoreLocal() {
        problem(raw(Keyless.SERVICE, "GET /v1/orders/..%2Fx", "Host: shop.example"), 403, "local_only");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/..%2Fapplication.yml",
                "/assets/..%2F..%2Fapplication.yml",
                "/..%5Capplication.yml",
                "/%252e%252e%252Fapplication.yml"
            })
    void anEncodedSlashLeadsToNoFileOutsideTheDashboard(String path) {
        problem(raw(Keyless.SERVICE, "GET " + path), 404, "not_found");
    }

    @ParameterizedTest
    @ValueSource(strings = {"localhost:9000", "localhost", "127.0.0.1:8080", "[::1]:8080"})
    void withoutKeysTheServicesOwnPagesAreAnswered(String host) {
        raw(Keyless.SERVICE, "GET /v1/status", "Host: " + host, "Origin: http://" + host)
                .expect(200);
    }

    @Test
    void aReadOnlyKeyLooksButDoesNotAct() {
        Api reader = Shared.Guarded.SERVICE.api().withHeader("Authorization", "Bearer " + Shared.Guarded.READ_ONLY_KEY);
        Shared.Guarded.API.place("looked-at", "1h");
        for (String call : List.of(
                "POST /v1/orders/looked-at/cancel",
                "PUT /v1/orders/looked-at/expiry",
                "DELETE /v1/timers/a/b",
                "POST /v1/timeouts/pause")) {
            String[] parts = call.split(" ", 2);
            assertThat(reader.call(parts[0], parts[1], "{}")
                            .expect(403)
                            .get("code")
                            .asString())
                    .as(call)
                    .isEqualTo("read_only_key");
        }
        assertThat(reader.order("looked-at").get("status").asString()).isEqualTo("PENDING");
    }
}

package io.ordertimeout.systemtests.api;

import static io.ordertimeout.systemtests.api.Calls.json;
import static io.ordertimeout.systemtests.api.Calls.problem;
import static io.ordertimeout.systemtests.api.Calls.raw;
import static io.ordertimeout.systemtests.api.OpenCall.late;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.systemtests.testing.Api;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What depends on Tomcat's reading of a path, on Actuator, or on the log. */
class SecurityIT {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "GET /v1/orders",
                "GET /actuator/prometheus",
                "GET /%761/orders",
                "GET /v1%2Forders",
                "GET /v1/orders/INV%2F1",
                "GET /v1/orders/..%2F..%2Fassets%2Fmain.js"
            })
    void aCallWithoutAKeyIsRefused(String request) {
        Api.Answer answer = raw(Shared.SERVICE, request);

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
        assertThat(raw(Shared.SERVICE, "GET " + path).status()).isIn(400, 401);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Bearer " + Shared.KEY, "bearer  " + Shared.OTHER_KEY})
    void eachKeyOpensEverythingEvenThroughAProxy(String authorization) {
        for (String path : List.of("/v1/status", "/actuator/prometheus")) {
            Api.Answer answer = raw(
                    Shared.SERVICE,
                    "GET " + path,
                    "Authorization: " + authorization,
                    "Host: shop.example",
                    "X-Forwarded-For: 192.0.2.1");

            assertThat(answer.status()).isEqualTo(200);
            assertThat(answer.headers().firstValue("Set-Cookie")).isEmpty();
            assertThat(answer.text() + Shared.SERVICE.process().log())
                    .doesNotContain(Shared.KEY, Shared.OTHER_KEY, "generated security password");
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
        Api.Answer answer = Shared.SERVICE.api().get(path);

        assertThat(answer.status()).isEqualTo(200);
        assertThat(answer.headers().firstValue("Content-Security-Policy").orElseThrow())
                .contains("default-src 'none'", "frame-ancestors 'none'")
                .doesNotContain("unsafe", "*");
    }

    @Test
    void anAnswerAndARefusalHaveTheSecurityHeaders() throws Exception {
        String order = json("{'id':'late-body'}");
        String key = "Authorization: Bearer " + Shared.KEY;

        Api.Answer refused = raw(Shared.SERVICE, "POST /v1/orders", order.getBytes(UTF_8));
        problem(refused, 401, "unauthorized");
        Api.Answer placed =
                late(Shared.SERVICE, "POST /v1/orders", order, key, "Content-Type: application/x-www-form-urlencoded");
        placed.expect(201);

        for (Api.Answer answer : List.of(refused, placed)) {
            assertThat(answer.headers().map())
                    .containsKeys("Content-Security-Policy", "X-Content-Type-Options", "Cache-Control");
        }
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
        problem(raw(Shared.SERVICE, "GET " + path, Shared.AUTHORIZATION), 404, "not_found");
    }

    @Test
    void aReadOnlyKeyLooksButDoesNotAct() {
        Api reader = Shared.SERVICE.api().withHeader("Authorization", "Bearer " + Shared.READ_ONLY_KEY);

        reader.get("/v1/status").expect(200);
        problem(reader.post("/v1/timeouts/pause", null), 403, "read_only_key");
    }
}

package io.ordertimeout.adapter.web.api;

import static io.ordertimeout.adapter.web.testing.Api.json;
import static io.ordertimeout.adapter.web.testing.Api.problem;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.web.testing.Api;
import io.ordertimeout.adapter.web.testing.ApiTest;
import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Bad input is named and changes nothing; odd but good input comes back as it went in. */
class InputTest extends ApiTest {
    private static final Charset GBK = Charset.forName("GBK");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'timout':'5s'                                      | unknown_field   | timout
            'amount':1,'amount':2                              | duplicate_field | amount
            'amount':null,'amount':2                           | duplicate_field | amount
            'amount':19.99                                     | invalid_value   | amount
            'amount':19.00                                     | invalid_value   | amount
            'amount':'1999'                                    | invalid_value   | amount
            'amount':-1                                        | invalid_value   | amount
            'amount':9223372036854775808                       | invalid_value   | amount
            'timeout':30                                       | invalid_value   | timeout
            'timeout':'30'                                     | invalid_value   | timeout
            'timeout':'0s'                                     | invalid_value   | timeout
            'timeout':'3651d'                                  | invalid_value   | timeout
            'expiresAt':'2027-01-01T08:15:00'                  | invalid_value   | expiresAt
            'expiresAt':1798791300                             | invalid_value   | expiresAt
            'expiresAt':'9999-01-01T00:00:00Z'                 | invalid_value   | expiresAt
            'timeout':'5s','expiresAt':'2020-01-01T00:00:00Z'  | invalid_value   | expiresAt
            'currency':'¥'                                     | invalid_value   | currency
            'customerId':true                                  | invalid_value   | customerId
            'customerId':''                                    | invalid_value   | customerId
            'customerId':'a\\u0000b'                          | invalid_value   | customerId
            'customerId':1.5                                   | invalid_value   | customerId
            'amount':''                                        | invalid_value   | amount
            'metadata':[1]                                     | invalid_value   | metadata
            'metadata':'{}'                                    | invalid_value   | metadata
            'remindBefore':'5m'                                | invalid_value   | remindBefore
            'remindBefore':[null]                              | invalid_value   | remindBefore
            'remindBefore':['1s','2s','3s','4s','5s','6s']     | invalid_value   | remindBefore
            'amount':1} {                                      | malformed_json  | one object
            'amount':1,                                        | malformed_json  | column
            """)
    void aBadFieldIsNamed(String fields, String code, String named) {
        JsonNode problem = problem(api.post("/v1/orders", json("{'id':'bad'," + fields + "}")), 400, code);

        assertThat(problem.get("detail").asString()).contains(named);
        api.get("/v1/orders/bad").expect(404);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{'id':null}",
                "{'id':''}",
                "{'id':'..'}",
                "{'id':'a '}",
                "{'id':'a\\nb'}",
                "{'id':'a\\ud800'}",
                "{'id':1.0}",
                "{'id':{}}"
            })
    void aBadIdIsNamed(String body) {
        assertThat(problem(api.post("/v1/orders", json(body)), 400, "invalid_value")
                        .get("detail")
                        .asString())
                .startsWith("id ");
    }

    @ParameterizedTest
    @CsvSource({
        "GET /v1/orders?state=PAID, 400, unknown_parameter",
        "POST /v1/orders/a/pay?paymentId=1, 400, unknown_parameter",
        "GET /v1/orders?status=OPEN, 400, invalid_value",
        "GET /v1/orders?limit=0, 400, invalid_value",
        "GET /v1/orders?limit=1001, 400, invalid_value",
        "GET /v1/orders?limit=1&limit=2, 400, invalid_value",
        "GET /v1/deliveries?cursor=x, 400, invalid_value",
        "GET /v1/events?after=x, 400, invalid_value",
        "GET /v1/events?wait=5, 400, invalid_value",
        "GET /v1/events?wait=31s, 400, invalid_value",
        "GET /v1/events?types=order.placed, 400, invalid_value",
        "PUT /v1/timers/a/b, 400, invalid_value",
        "GET /v1/orders/a%20, 400, invalid_value",
        "GET /v1/orders/a%09b, 400, invalid_value",
        "GET /v1/timers?kind=a%2Fb, 400, invalid_value",
        "GET /v1/nothing, 404, not_found",
        "DELETE /v1/orders, 405, method_not_allowed",
        "GET /v3/api-docs, 406, not_acceptable"
    })
    void everyErrorIsAProblemEvenForABrowser(String request, int status, String code) {
        problem(api.with("Accept: text/html").call(request, null), status, code);
    }

    @Test
    void aPaymentIdWithANulIsRefused() {
        api.place("nul", "1h");

        JsonNode problem =
                problem(api.post("/v1/orders/nul/pay", json("{'paymentId':'a\\u0000b'}")), 400, "invalid_value");

        assertThat(problem.get("detail").asString()).contains("paymentId", "NUL");
        assertThat(api.order("nul").get("status").asString()).isEqualTo("PENDING");
    }

    @Test
    void aCallThatTakesNoBodyRefusesFields() {
        api.place("reasoned", "1h");

        problem(api.post("/v1/orders/reasoned/cancel", json("{'reason':'late'}")), 400, "unknown_field");
        assertThat(api.order("reasoned").get("status").asString()).isEqualTo("PENDING");
    }

    @Test
    void ownDataKeepsEveryCharacterAndDigit() {
        String own = json(
                "{'n':[1.10,1e3,1E+400,-0.0,-0,123456789012345678901234567890],'茶':'🍵\\u0000\\ud800 \\\\ \\' <b>','':{'a':null,'a':true}}");

        assertThat(api.post("/v1/orders", json("{'id':'own','metadata':") + own.replace(",", " ,\n") + "}")
                        .text())
                .contains(own);
        api.put("/v1/timers/own/1", json("{'delay':'1h','payload':") + own + "}")
                .expect(201);
        api.post("/v1/orders/own/cancel", null).expect(200);

        for (String path : List.of("/v1/orders/own", "/v1/orders/own/events", "/v1/timers/own/1")) {
            assertThat(api.get(path).text()).contains(own);
        }
    }

    @Test
    void ownDataIsMeasuredAsMinifiedUtf8() {
        String escaped = "\\ud83c\\udf75".repeat((8192 - "{'a':''}".length()) / 4);

        JsonNode full = api.post("/v1/orders", json("{'id':'full','metadata':{ 'a' : '" + escaped + "' }}"))
                .expect(201);

        assertThat(full.at("/metadata/a").asString()).isEqualTo("🍵".repeat(2046));
        problem(
                api.post("/v1/orders", json("{'id':'over','metadata':{'a':'" + escaped + "x'}}")),
                400,
                "invalid_value");
    }

    @Test
    void aBodyReadsTheSameHoweverItWasSavedOrLabelled() {
        String clean = json("{\n'id':'saved',\n'customerId':'张三 100%+a&b=c'\n}\n");
        JsonNode order = api.post("/v1/orders", clean).expect(201);

        assertThat(List.of(
                        post(clean.getBytes(UTF_8)),
                        post(("\uFEFF" + clean.replace("\n", "\r\n")).getBytes(UTF_8)),
                        post(clean.getBytes(UTF_8), "Content-Type: application/x-www-form-urlencoded"),
                        post(clean.getBytes(UTF_8), "Content-Type: text/plain;charset=UTF-8", "Accept: text/html"),
                        post(clean.getBytes(GBK), "Content-Type: application/json; charset=GBK")))
                .allSatisfy(answer -> assertThat(answer.expect(200)).isEqualTo(order));
        for (Charset unnamed : List.of(GBK, UTF_16)) {
            assertThat(problem(post(clean.getBytes(unnamed)), 400, "malformed_json")
                            .get("detail")
                            .asString())
                    .contains("UTF-8");
        }
        problem(post(clean.getBytes(UTF_8), "Content-Type: application/xml"), 415, "unsupported_media_type");
    }

    private Api.Answer post(byte[] body, String... headers) {
        return api.with(headers).post("/v1/orders", body);
    }
}

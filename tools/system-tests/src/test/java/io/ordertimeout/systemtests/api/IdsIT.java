package io.ordertimeout.systemtests.api;

import static io.ordertimeout.systemtests.api.Calls.each;
import static io.ordertimeout.systemtests.api.Calls.problem;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.domain.testing.SampleIds;
import io.ordertimeout.systemtests.testing.Api;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.springframework.web.util.UriUtils;
import tools.jackson.databind.JsonNode;

/** An id of any text comes through Tomcat, the firewall, the routes and the database as it was sent. */
class IdsIT {
    private final Api api = Shared.API;

    @ParameterizedTest
    @FieldSource("io.ordertimeout.domain.testing.SampleIds#UNUSUAL")
    void everyCallAboutAnOrderTakesIt(String id) {
        String path = "/v1/orders/" + UriUtils.encode(id, UTF_8);
        problem(api.get(path), 404, "order_not_found");

        assertThat(List.of(
                        api.place(id, "1h"),
                        api.get(path).expect(200),
                        api.put(path + "/expiry", Map.of("timeout", "2h")).expect(200),
                        api.put(path + "/amount", Map.of("amount", 1)).expect(200),
                        api.post(path + "/pay", Map.of("paymentId", id)).expect(200),
                        problem(api.post(path + "/cancel", null), 409, "order_paid")
                                .get("order")))
                .allSatisfy(order -> assertThat(order.get("id").asString()).isEqualTo(id));
        assertThat(each(api.get(path + "/events").expect(200).get("items"), "/data/id"))
                .containsExactly(id, id, id);
    }

    @Test
    void everyCallAboutATimerTakesItAsAKey() {
        for (String key : SampleIds.UNUSUAL) {
            String path = "/v1/timers/any-text/" + UriUtils.encode(key, UTF_8);
            Api.Answer set = api.put(path, Map.of("delay", "1h"));

            assertThat(List.of(
                            set.expect(201),
                            api.get(path).expect(200),
                            api.call("DELETE", path, null).expect(200)))
                    .allSatisfy(timer -> assertThat(timer.get("key").asString()).isEqualTo(key));
        }

        String list = "/v1/timers?kind=any-text&limit=1";
        JsonNode page = api.get(list).expect(200);
        List<String> listed = new ArrayList<>(each(page.get("items"), "/key"));
        while (page.hasNonNull("next")) {
            page = api.get(list + "&cursor=" + page.get("next").asString()).expect(200);
            listed.addAll(each(page.get("items"), "/key"));
        }
        assertThat(listed).containsExactlyInAnyOrderElementsOf(SampleIds.UNUSUAL);
    }

    @Test
    void aPlusInAPathIsAPlus() {
        JsonNode timer = api.put("/v1/timers/bare/ann+tea@example.com", Map.of("delay", "1h"))
                .expect(201);

        assertThat(timer.get("key").asString()).isEqualTo("ann+tea@example.com");
    }

    @ParameterizedTest
    @CsvSource({
        "a.b,a.b",
        "c.json,c%2Ejson",
        "A|1,A%7C1",
        "B|1,B|1",
        "x#1,x%231",
        "a:b*,a:b*",
        "c:d*,c%3Ad%2A",
        "..a,..a",
        "z.,z."
    })
    void everyLegalIdWorksInAPath(String id, String inPath) {
        api.place(id, "1h");

        assertThat(Calls.raw(Shared.SERVICE, "GET /v1/orders/" + inPath, Shared.AUTHORIZATION)
                        .expect(200)
                        .get("id")
                        .asString())
                .isEqualTo(id);
        Calls.raw(Shared.SERVICE, "POST /v1/orders/" + inPath + "/cancel", Shared.AUTHORIZATION)
                .expect(200);
    }
}

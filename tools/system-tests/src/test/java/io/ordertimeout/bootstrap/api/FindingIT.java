package io.ordertimeout.bootstrap.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.bootstrap.testing.Api;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class FindingIT {
    private final Api api = Shared.Keyless.API;

    @Test
    void aCustomersOrdersAreFilteredSortedAndTotalled() {
        String from = api.get("/v1/status").json().get("now").asString();
        for (String order : List.of("find-1 3h", "find-2 1h", "find-3 2h")) {
            api.post(
                            "/v1/orders",
                            Map.of(
                                    "id",
                                    order.substring(0, 6),
                                    "timeout",
                                    order.substring(7),
                                    "customerId",
                                    "finder",
                                    "amount",
                                    250,
                                    "currency",
                                    "ISK"))
                    .expect(201);
        }
        api.post("/v1/orders/find-3/cancel", null).expect(200);

        assertThat(ids("sort=newest")).containsExactly("find-3", "find-2", "find-1");
        assertThat(ids("sort=deadline&status=PENDING")).containsExactly("find-2", "find-1");
        assertThat(ids("cancelReason=REQUESTED&closedFrom=" + from)).containsExactly("find-3");
        assertThat(ids("closedTo=" + from)).isEmpty();
        assertThat(api.get("/v1/summary?from=" + from).expect(200).get("items").values())
                .contains(Api.JSON.readTree("""
    {"status": "CANCELLED", "cancelReason": "REQUESTED", "currency": "ISK", "count": 1, "amount": 250}"""));
    }

    @Test
    void aMovedDeadlinesEventIsFoundByItsIdAndHoldsTheEarlierDeadline() {
        JsonNode placed = api.place("find-moved", "1h");
        api.put("/v1/orders/find-moved/expiry", Map.of("extendBy", "1h")).expect(200);
        String id =
                api.get("/v1/orders/find-moved/events").json().at("/items/0/id").asString();
        assertThat(api.get("/v1/events/" + id).expect(200).at("/data/previousExpiresAt"))
                .isEqualTo(placed.get("expiresAt"));
    }

    @ParameterizedTest
    @CsvSource({
        "orders?sort=oldest, sort",
        "timers?sort=newest, sort",
        "orders?cancelReason=LATE, cancelReason",
        "orders?closedFrom=today, closedFrom",
        "orders?customerId=%00, customerId",
        "timers?key=%0A, key",
        "orders?sort=newest&cursor=x, cursor",
        "summary?to=%2B999999999-01-01T00:00:00Z, to",
        "summary?from=2027-01-02T00:00:00Z&to=2027-01-01T00:00:00Z, from"
    })
    void aBadParameterIsNamed(String call, String field) {
        assertThat(api.get("/v1/" + call).expect(400).at("/arguments/field").asString())
                .isEqualTo(field);
    }

    private List<String> ids(String query) {
        return api.get("/v1/orders?customerId=finder&" + query)
                .expect(200)
                .get("items")
                .findValuesAsString("id");
    }
}

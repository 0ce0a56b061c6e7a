package io.ordertimeout.adapter.web.api;

import static io.ordertimeout.adapter.web.testing.Api.json;
import static io.ordertimeout.adapter.web.testing.Api.problem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.Mockito.when;

import io.ordertimeout.adapter.web.testing.ApiTest;
import io.ordertimeout.application.feed.FeedPage;
import io.ordertimeout.application.search.OrderCriteria;
import io.ordertimeout.application.search.OrderTotal;
import io.ordertimeout.application.search.Sort;
import io.ordertimeout.application.search.TimeRange;
import io.ordertimeout.application.search.TimerCriteria;
import io.ordertimeout.domain.order.CancelReason;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.timer.TimerStatus;
import io.ordertimeout.domain.value.Page;
import java.math.BigInteger;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What a query asks of the search. What the search finds is tested with the SQL stores. */
class FindingTest extends ApiTest {
    private static final Instant FROM = Instant.parse("2027-01-01T00:00:00Z");
    private static final Instant TO = Instant.parse("2027-01-02T00:00:00Z");
    private static final TimeRange DAY = TimeRange.of("from", FROM, "to", TO);

    @Test
    void eachFilterReachesTheSearchAndItsPageComesBack() {
        JsonNode order = api.place("A", "1h");
        when(search.orders(
                        new OrderCriteria(OrderStatus.CANCELLED, "u42", CancelReason.REQUESTED, DAY, Sort.NEWEST),
                        "here",
                        3))
                .thenReturn(new Page<>(List.of(service.orders.find("A").orElseThrow()), "there"));

        JsonNode page = api.get(
                        "/v1/orders?status=cancelled&customerId=u42&cancelReason=REQUESTED&closedFrom=%s&closedTo=%s&sort=newest&cursor=here&limit=3"
                                .formatted(FROM, TO))
                .expect(200);

        assertThat(page.get("items")).containsExactly(order);
        assertThat(page.get("next").asString()).isEqualTo("there");
    }

    @Test
    void neitherAnEmptyParameterNorAHeaderIsAFilter() {
        when(search.orders(OrderCriteria.of(null), null, 100)).thenReturn(new Page<>(List.of(), null));

        assertThat(api.with("Limit: 0", "Status: none")
                        .get("/v1/orders?cursor=&customerId=&status=%20&limit=%20")
                        .expect(200))
                .hasToString(json("{'items':[],'next':null}"));
    }

    @Test
    void timersAreFilteredToo() {
        JsonNode timer =
                api.put("/v1/timers/welcome/u1", json("{'delay':'1h'}")).expect(201);
        when(search.timers(new TimerCriteria("welcome", "u1", TimerStatus.PENDING, true), "here", 3))
                .thenReturn(new Page<>(
                        List.of(service.timers
                                .find(new TimerId("welcome", "u1"))
                                .orElseThrow()),
                        null));

        assertThat(api.get("/v1/timers?kind=welcome&key=u1&status=PENDING&sort=deadline&cursor=here&limit=3")
                        .expect(200)
                        .get("items"))
                .containsExactly(timer);
    }

    @Test
    void theSummaryTotalsARange() {
        when(search.summary(DAY))
                .thenReturn(List.of(new OrderTotal(
                        OrderStatus.CANCELLED, CancelReason.REQUESTED, false, "ISK", 1, BigInteger.valueOf(250))));

        assertThat(api.get("/v1/summary?from=%s&to=%s".formatted(FROM, TO))
                        .expect(200)
                        .get("items"))
                .hasToString(
                        json(
                                "[{'status':'CANCELLED','cancelReason':'REQUESTED','refunded':false,'currency':'ISK','count':1,'amount':250}]"));
    }

    @ParameterizedTest
    @CsvSource({"Overtaken, cursor_expired", "Ahead, cursor_ahead"})
    void aCursorThatTheFeedCannotServeIsGone(String outcome, String code) {
        when(feed.read(any(), any(), anyInt(), any()))
                .thenReturn(outcome.equals("Ahead") ? new FeedPage.Ahead() : new FeedPage.Overtaken());

        problem(api.get("/v1/events?after=7"), 410, code);
    }

    @ParameterizedTest
    @CsvSource({
        "orders?sort=oldest, sort",
        "timers?sort=newest, sort",
        "orders?cancelReason=LATE, cancelReason",
        "orders?closedFrom=today, closedFrom",
        "orders?customerId=%00, customerId",
        "timers?key=%0A, key",
        "summary?to=%2B999999999-01-01T00:00:00Z, to",
        "summary?from=2027-01-02T00:00:00Z&to=2027-01-01T00:00:00Z, from"
    })
    void aBadParameterIsNamed(String call, String field) {
        assertThat(api.get("/v1/" + call).expect(400).at("/arguments/field").asString())
                .isEqualTo(field);
    }
}

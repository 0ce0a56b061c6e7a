package io.ordertimeout.adapter.web.api;

import static io.ordertimeout.adapter.web.testing.Api.each;
import static io.ordertimeout.adapter.web.testing.Api.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.Mockito.when;

import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import io.ordertimeout.adapter.web.testing.Api;
import io.ordertimeout.adapter.web.testing.ApiTest;
import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryId;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.delivery.ManageDeliveries.ForgetResult;
import io.ordertimeout.application.delivery.ReadDeliveries;
import io.ordertimeout.application.delivery.ReplayResult;
import io.ordertimeout.application.feed.FeedCursor;
import io.ordertimeout.application.feed.FeedPage;
import io.ordertimeout.application.order.PreviewResume;
import io.ordertimeout.application.search.OrderTotal;
import io.ordertimeout.application.status.Status;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.change.ChangeListener;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.order.CancelReason;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.value.Page;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import tools.jackson.databind.JsonNode;

class OpenApiTest extends ApiTest {
    private final Set<String> seen = new TreeSet<>();

    @Autowired
    private ChangeListener recorder;

    private ApiDescription described;

    @BeforeEach
    void readTheDescription() {
        described = new ApiDescription(api);
    }

    @Test
    void everyDescribedSuccessIsRealAndRepliesConform() {
        callOrders();
        callTimers();
        callSearches();
        callDeliveries();
        callOperating();

        described
                .operations()
                .forEach((name, operation) -> operation.get("responses").propertyNames().stream()
                        .filter(status -> status.startsWith("2"))
                        .forEach(status -> assertThat(seen).contains(name + " " + status)));
    }

    @Test
    void theCheckCatchesAWrongReply() {
        Api.Answer real = api.post("/v1/orders", json("{'id':'doc-wrong'}"));

        for (String wrong : List.of("'version':'1'", "'version':1,'extra':1", "'edition':1")) {
            Api.Answer altered =
                    new Api.Answer(201, real.headers(), real.text().replace(json("'version':1"), json(wrong)));
            assertThat(described.faults("POST /v1/orders", altered)).as(wrong).isNotEmpty();
        }
    }

    @Test
    void examplesConform() {
        List<JsonNode> schemas = described.document().at("/components/schemas").findParents("example");

        assertThat(schemas)
                .isNotEmpty()
                .allSatisfy(schema -> assertThat(described.faults(schema, schema.get("example")))
                        .isEmpty());
    }

    @Test
    void everyRequestBodyHasAnExampleAndEveryCallASummaryAndATag() {
        assertThat(described.operations()).isNotEmpty().allSatisfy((name, operation) -> {
            assertThat(operation.propertyNames()).as(name).contains("summary", "tags");
            if (operation.has("requestBody")) {
                String schema = operation
                        .at("/requestBody/content/application~1json/schema/$ref")
                        .asString();
                assertThat(described.document().at(schema.substring(1)).has("example"))
                        .as(name)
                        .isTrue();
            }
        });
    }

    @Test
    void everyErrorCodeIsDescribedAndInTheManual() throws IOException {
        List<String> codes = Stream.of(ProblemCode.values())
                .map(code -> code.problem().code())
                .toList();
        Set<String> ofCalls = new HashSet<>(Set.of("not_found", "method_not_allowed", "not_acceptable"));
        described
                .document()
                .get("paths")
                .findValues("application/problem+json")
                .forEach(body -> ofCalls.addAll(body.get("examples").propertyNames()));

        assertThat(each(described.document().at("/components/schemas/ProblemCode/enum"), ""))
                .isEqualTo(codes);
        assertThat(ofCalls).containsExactlyInAnyOrderElementsOf(codes);
        assertThat(Files.readString(Path.of("../docs/api.md")))
                .contains(codes.stream().map(code -> "`" + code + "`").toList());
    }

    private void callOrders() {
        String order =
                "{'id':'doc','timeout':'1h','customerId':7,'amount':1,'currency':'usd','metadata':{'a':1},'remindBefore':['1m']}";
        call("POST /v1/orders", "", order, 201);
        call("POST /v1/orders", "", order, 200);
        call("POST /v1/orders", "", "{'id':'doc'}", 409);
        call("POST /v1/orders", "", "{'oops':1}", 400);
        call("POST /v1/orders/batch", "", "{'orders':[{'id':'doc2'},{'id':'doc'},{}]}", 200);
        call("GET /v1/orders/{id}", "doc", null, 200);
        call("GET /v1/orders/{id}", "nobody", null, 404);
        call("PUT /v1/orders/{id}/expiry", "doc", "{'timeout':'2h'}", 200);
        call("PUT /v1/orders/{id}/amount", "doc", "{'amount':1799}", 200);
        call("POST /v1/orders/{id}/pay", "doc", "{'paymentId':'p1','metadata':{'a':1}}", 200);
        call("POST /v1/orders/{id}/pay", "doc", "{'paymentId':'p2'}", 409);
        call("POST /v1/orders/{id}/refund", "doc", "{'note':'no stock'}", 200);
        call("POST /v1/orders/{id}/refund", "doc2", null, 409);
        call("POST /v1/orders/{id}/cancel", "doc", null, 409);
        call("POST /v1/orders/{id}/cancel", "doc2", null, 200);
        call("PUT /v1/orders/{id}/expiry", "doc2", "{'timeout':'2h'}", 409);
        call("GET /v1/orders/{id}/events", "doc", null, 200);
    }

    private void callTimers() {
        call("PUT /v1/timers/{kind}/{key}", "doomed/doc", "{'delay':'1h'}", 201);
        call("POST /v1/timers/{kind}/{key}/extend", "doomed/doc", "{'extendBy':'1h'}", 200);
        call("DELETE /v1/timers/{kind}/{key}", "doomed/doc", null, 200);
        call("POST /v1/timers/{kind}/{key}/extend", "doomed/doc", "{'extendBy':'1h'}", 409);
        call("PUT /v1/timers/{kind}/{key}", "doomed/doc", "{'fireAt':'2020-01-01T00:00:00Z','payload':{}}", 200);
        service.advance(Duration.ZERO);
        call("GET /v1/timers/{kind}/{key}", "doomed/doc", null, 200);
        call("DELETE /v1/timers/{kind}/{key}", "doomed/doc", null, 409);
        call("POST /v1/timers/{kind}/{key}/extend", "doomed/doc", "{'extendBy':'1h'}", 409);
    }

    private void callSearches() {
        List<PlacedOrder> orders = service.stores.orders().find(List.of("doc", "doc2"));
        when(search.orders(any(), any(), anyInt()))
                .thenReturn(new Page<>(orders, "more"))
                .thenReturn(new Page<>(orders, null));
        call("GET /v1/orders", "?limit=2", null, 200);
        call("GET /v1/orders", "?limit=1000", null, 200);

        when(search.timers(any(), any(), anyInt()))
                .thenReturn(new Page<>(
                        List.of(service.timers
                                .find(new TimerId("doomed", "doc"))
                                .orElseThrow()),
                        null));
        call("GET /v1/timers", "", null, 200);

        when(search.summary(any()))
                .thenReturn(List.of(
                        new OrderTotal(OrderStatus.PAID, null, false, "USD", 1, BigInteger.TEN),
                        new OrderTotal(OrderStatus.CANCELLED, CancelReason.TIMEOUT, false, null, 1, BigInteger.ZERO)));
        call("GET /v1/summary", "", null, 200);

        when(feed.read(any(), any(), anyInt(), any()))
                .thenReturn(new FeedPage.Events(service.stores.events(), new FeedCursor(9, 0, null)))
                .thenReturn(new FeedPage.Ahead());
        call("GET /v1/events", "?limit=1000", null, 200);
        call("GET /v1/events", "?after=999999999", null, 410);
    }

    private void callDeliveries() {
        List<Event> events = service.stores.events();
        DeliveryId id = new DeliveryId(events.get(0).position(), "shop");
        Delivery pending =
                new Delivery(id, events.get(0).id(), DeliveryStatus.PENDING, 0, service.clock.instant(), null);
        Delivery dead = new Delivery(id, events.get(0).id(), DeliveryStatus.DEAD, 1, null, "HTTP 500");
        when(history.ofEvent("evt_1"))
                .thenReturn(Optional.of(new ReadDeliveries.EventDeliveries(events.get(0), List.of(dead))));
        when(history.ofTimer(new TimerId("doomed", "doc")))
                .thenReturn(List.of(new ReadDeliveries.EventDeliveries(events.get(events.size() - 1), List.of(dead))));
        call("GET /v1/timers/{kind}/{key}/events", "doomed/doc", null, 200);
        call("GET /v1/events/{id}", "evt_1", null, 200);
        call("GET /v1/events/{id}", "evt_none", null, 404);

        when(history.list(Set.of(DeliveryStatus.DEAD), null, 100))
                .thenReturn(new Page<>(
                        events.stream()
                                .map(event -> new ReadDeliveries.DeliveryOfEvent(dead, event))
                                .toList(),
                        null));
        call("GET /v1/deliveries", "?status=DEAD", null, 200);

        when(deliveries.replay(dead.id()))
                .thenReturn(new ReplayResult.Replayed<>(pending))
                .thenReturn(new ReplayResult.ReceiverAbsent<>());
        call("POST /v1/deliveries/{id}/replay", "1-shop", null, 200);
        call("POST /v1/deliveries/{id}/replay", "1-shop", null, 409);
        call("POST /v1/deliveries/replay", "", null, 200);

        when(deliveries.discardDead(dead.id())).thenReturn(true);
        call("DELETE /v1/deliveries/{id}", "1-shop", null, 204);
        call("DELETE /v1/deliveries/{id}", "0-none", null, 404);

        String replay = "POST /v1/webhooks/{name}/replay";
        when(deliveries.replayRetrying("shop"))
                .thenReturn(new ReplayResult.Replayed<>(1L))
                .thenReturn(new ReplayResult.ReceiverAbsent<>())
                .thenReturn(new ReplayResult.NotFound<>());
        List.of(200, 409, 404).forEach(expected -> call(replay, "shop", null, expected));

        when(deliveries.replayMissed("shop", Instant.parse("2999-01-01T00:00:00Z")))
                .thenReturn(new ReplayResult.Replayed<>(7L));
        call(replay, "shop", "{'since':'2999-01-01T00:00:00Z'}", 200);
        call(replay, "shop", "{'since':'yesterday'}", 400);
        assertThat(api.post("/v1/webhooks/shop/replay?since=2999-01-01T00:00:00Z", null)
                        .expect(200))
                .hasToString(json("{'replayed':7}"));

        when(deliveries.forget("shop")).thenReturn(ForgetResult.IN_USE, ForgetResult.FORGOTTEN, ForgetResult.NOT_FOUND);
        List.of(409, 204, 404).forEach(expected -> call("DELETE /v1/webhooks/{name}", "shop", null, expected));
    }

    private void callOperating() {
        call("POST /v1/timeouts/pause", "", "{'duration':'1m','grace':'0s'}", 200);
        call("POST /v1/timeouts/pause", "", "{'duration':'1s','keepLonger':true}", 409);
        when(service.preview.preview()).thenReturn(new PreviewResume.Preview(Duration.ofMinutes(1), 2, 3));
        call("GET /v1/timeouts/resume-preview", "", null, 200);
        when(status.status())
                .thenReturn(new Status(
                        "polling",
                        "H2",
                        service.clock.instant(),
                        service.stores.pauses().current().orElseThrow(),
                        true,
                        List.of(new HealthIssue("paused", "Paused.", "Resume.").with("count", 1)),
                        1,
                        2,
                        3,
                        Duration.ZERO,
                        List.of(new Status.ReceiverBacklog("shop", 1, 0, 0, null))));
        call("GET /v1/status", "", null, 200);
        call("POST /v1/timeouts/resume", "", null, 200);

        recorder.committed(service.published);
        service.advance(Duration.ofSeconds(1));
        call("GET /v1/activity", "", null, 200);
        call("GET /v1/dashboard", "", null, 200);
        call("GET /v1/currencies", "", null, 200);
    }

    /** The argument stands for the path's variables, or follows a path that has none. */
    private Api.Answer call(String operation, String argument, String body, int status) {
        String[] parts = operation.split(" ", 2);
        String path = parts[1].contains("{") ? parts[1].replaceAll("\\{.*}", argument) : parts[1] + argument;
        Api.Answer answer = api.call(parts[0] + " " + path, body == null ? null : json(body));
        assertThat(answer.status()).as(answer.text()).isEqualTo(status);
        assertThat(described.faults(operation, answer)).as(operation).isEmpty();
        seen.add(operation + " " + status);
        return answer;
    }
}

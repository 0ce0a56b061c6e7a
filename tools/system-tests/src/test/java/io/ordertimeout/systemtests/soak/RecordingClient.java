package io.ordertimeout.systemtests.soak;

import io.ordertimeout.systemtests.testing.Api;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A shop's calls. Each is repeated until it is settled, and every try is recorded. */
final class RecordingClient {
    private final LoadBalancer balancer;
    private final Queue<Call> calls = new ConcurrentLinkedQueue<>();

    RecordingClient(LoadBalancer balancer) {
        this.balancer = balancer;
    }

    List<Call> calls() {
        return List.copyOf(calls);
    }

    /** Places one order alone, or several as a batch. */
    void place(List<Map<String, Object>> orders) {
        if (orders.size() == 1) {
            call(
                    Call.Operation.PLACE,
                    orders.get(0).get("id").toString(),
                    api -> api.post("/v1/orders", orders.get(0)));
            return;
        }
        AtomicBoolean settled = new AtomicBoolean();
        while (!settled.getAndSet(true)) {
            balancer.retryUntilSettled(api -> api.post("/v1/orders/batch", Map.of("orders", orders)), reply -> {
                for (int i = 0; i < orders.size(); i++) {
                    JsonNode result = reply.body().path("results").path(i);
                    int status = reply.status() == 200 ? result.get("status").asInt() : reply.status();
                    String id = orders.get(i).get("id").toString();
                    JsonNode body = result.has("problem") ? result.get("problem") : result;
                    note(
                            Call.Operation.PLACE,
                            id,
                            Payment.NONE,
                            new LoadBalancer.Reply(reply.roundTrip(), status, body));
                    if (reply.status() == 200 && Call.mustBeRepeated(status)) {
                        settled.set(false);
                    }
                }
            });
        }
    }

    void pay(String id, Payment payment) {
        Map<String, Object> body = payment.money().addTo(Map.of("paymentId", payment.id()));
        balancer.retryUntilSettled(
                api -> api.post("/v1/orders/" + id + "/pay", body),
                reply -> note(Call.Operation.PAY, id, payment, reply));
    }

    void reprice(String id, Money price) {
        balancer.retryUntilSettled(
                api -> api.put("/v1/orders/" + id + "/amount", price.addTo(Map.of())),
                reply -> note(Call.Operation.REPRICE, id, new Payment("", price), reply));
    }

    void move(String id, String timeout) {
        call(Call.Operation.MOVE, id, api -> api.put("/v1/orders/" + id + "/expiry", Map.of("timeout", timeout)));
    }

    void cancel(String id) {
        call(Call.Operation.CANCEL, id, api -> api.post("/v1/orders/" + id + "/cancel", null));
    }

    void refund(String id) {
        call(Call.Operation.REFUND, id, api -> api.post("/v1/orders/" + id + "/refund", null));
    }

    void setTimer(String id, String delay) {
        call(
                Call.Operation.PLACE,
                id,
                api -> api.withHeader("If-None-Match", "*").put("/v1/timers/" + id, Map.of("delay", delay)));
    }

    void cancelTimer(String id) {
        call(Call.Operation.CANCEL, id, api -> api.call("DELETE", "/v1/timers/" + id, null));
    }

    private void call(Call.Operation operation, String id, Function<Api, Api.Answer> request) {
        balancer.retryUntilSettled(request, reply -> note(operation, id, Payment.NONE, reply));
    }

    private void note(Call.Operation operation, String id, Payment payment, LoadBalancer.Reply reply) {
        String code = reply.body().path("code").asString("").intern();
        calls.add(new Call(
                operation,
                id,
                payment.id(),
                payment.money(),
                reply.roundTrip(),
                reply.status(),
                code,
                shown(reply.body())));
    }

    private static Snapshot shown(JsonNode body) {
        return Stream.of(body, body.path("order"), body.path("timer"))
                .filter(json -> json.path("status").isString())
                .map(Snapshot::of)
                .findFirst()
                .orElse(null);
    }
}

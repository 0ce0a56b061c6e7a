package io.ordertimeout.systemtests.soak;

import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.Map;

/**
 * All that a run saw of one order or timer.
 *
 * @param row its final state
 */
record RowHistory(Snapshot row, List<Call> calls, List<SeenEvent> events, List<PaymentGateway.Ask> asks) {

    static List<RowHistory> allOf(History history) {
        Map<String, List<Call>> calls = history.calls().stream().collect(groupingBy(Call::id));
        Map<String, List<SeenEvent>> events =
                history.feed().stream().collect(groupingBy(event -> event.row().id()));
        Map<String, List<PaymentGateway.Ask>> asks =
                history.asks().stream().collect(groupingBy(ask -> ask.order().id()));
        return history.rows().values().stream()
                .map(row -> new RowHistory(
                        row,
                        calls.getOrDefault(row.id(), List.of()),
                        events.getOrDefault(row.id(), List.of()),
                        asks.getOrDefault(row.id(), List.of())))
                .toList();
    }

    /** The settled calls that showed it. */
    List<Call> answers() {
        return calls.stream()
                .filter(call -> call.isSettled() && call.shown() != null)
                .toList();
    }

    /** Whether an event of this type came after that snapshot. */
    boolean hasEventAfter(Snapshot shown, String type) {
        return events.stream()
                .anyMatch(event -> event.type().equals(type) && event.row().version() > shown.version());
    }

    /** Leaves out a refund that the shop requested. */
    List<SeenEvent> refundsOf(String paymentId) {
        return events.stream()
                .filter(event -> event.isRefusedPayment() && event.refund().id().equals(paymentId))
                .toList();
    }
}

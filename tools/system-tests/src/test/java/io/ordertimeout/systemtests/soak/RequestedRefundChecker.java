package io.ordertimeout.systemtests.soak;

import java.util.List;

/** Holds the shop's requests to refund one order against its final row and its events. */
record RequestedRefundChecker(RowHistory order, Breaches breaches) {

    void check() {
        checkRequests();
        checkEvents();
    }

    private void checkRequests() {
        Snapshot row = order.row();
        List<Call> tries = order.calls().stream()
                .filter(call -> call.operation() == Call.Operation.REFUND)
                .toList();
        // A try that got no answer may commit late, after its repeat was refused and the order was paid.
        require(
                !row.isRefunded() || tries.stream().anyMatch(call -> call.accepted() || !call.isSettled()),
                "refunded without an accepted request");
        require(row.isPaid() || !row.isRefunded(), "an unpaid order shows refundedAt");
        for (Call answer : order.answers()) {
            Snapshot shown = answer.shown();
            if (answer.operation() == Call.Operation.REFUND && answer.accepted()) {
                require(shown.isPaid(), "accepted for an unpaid order");
                require(shown.isRefunded() && row.isRefunded(), "accepted, but refundedAt is missing");
            }
            require(!shown.isRefunded() || shown.refundedAt() == row.refundedAt(), "its refundedAt changed");
        }
    }

    private void checkEvents() {
        Snapshot row = order.row();
        List<SeenEvent> refunds =
                order.events().stream().filter(SeenEvent::isRequestedRefund).toList();
        require(refunds.size() == (row.isRefunded() ? 1 : 0), refunds.size() + " requested refunds");
        for (SeenEvent event : refunds) {
            require(event.refund().id().equals(row.paymentId()), "it names another payment");
            require(event.refund().money().equals(row.price()), "it names another amount");
            require(event.row().equals(row), "its event does not show the final row");
        }
        require(
                order.events().stream()
                        .takeWhile(event -> !event.isRequestedRefund())
                        .noneMatch(event -> event.row().isRefunded()),
                "an earlier event shows refundedAt");
    }

    private void require(boolean kept, String breach) {
        breaches.require(kept, Rule.REFUNDED_ON_REQUEST, breach, order);
    }
}

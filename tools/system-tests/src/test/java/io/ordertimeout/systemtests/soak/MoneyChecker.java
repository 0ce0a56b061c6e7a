package io.ordertimeout.systemtests.soak;

import java.util.Map;
import java.util.stream.Stream;

/** Holds one order's payments, prices and refunds against each other. {@link RequestedRefundChecker} has the refunds that the shop asked for. */
final class MoneyChecker {
    private static final Map<String, String> REFUND_REASONS =
            Map.of("PENDING", "AMOUNT_MISMATCH", "PAID", "DUPLICATE_PAYMENT", "CANCELLED", "ORDER_CANCELLED");

    private final RowHistory order;
    private final Breaches breaches;

    MoneyChecker(RowHistory order, Breaches breaches) {
        this.order = order;
        this.breaches = breaches;
    }

    void check() {
        Snapshot row = order.row();
        if (!row.paymentId().isEmpty()) {
            require(wasReported(new Payment(row.paymentId(), row.price()), row), "paid with another amount");
            require(order.refundsOf(row.paymentId()).isEmpty(), "one payment both paid and was refunded unasked");
        }
        order.events().stream().filter(SeenEvent::isRefusedPayment).forEach(this::checkRefund);
        order.answers().forEach(answer -> checkPrice(answer.shown()));
        if (row.timedOut()) {
            order.asks().stream()
                    .map(PaymentGateway.Ask::payment)
                    .filter(found -> !found.equals(Payment.NONE))
                    .forEach(found -> require(
                            !order.refundsOf(found.id()).isEmpty(), "the check found a payment, which was kept"));
        }
    }

    private void checkRefund(SeenEvent event) {
        Snapshot then = event.row();
        require(order.refundsOf(event.refund().id()).size() == 1, "refunded twice");
        require(wasReported(event.refund(), then), "the refund names another amount");
        require(event.refundReason().equals(REFUND_REASONS.get(then.status())), "the refund names another reason");
        require(!then.isPending() || !event.refund().money().equals(then.price()), "a good payment was refunded");
    }

    private void checkPrice(Snapshot shown) {
        require(
                shown.price().equals(order.row().price()) || order.hasEventAfter(shown, "order.repriced"),
                "its price changed without a repricing");
        require(
                order.events().stream()
                        .map(SeenEvent::row)
                        .allMatch(then -> then.version() != shown.version()
                                || then.price().equals(shown.price())),
                "an event does not show the price of its time");
    }

    /** A try that got no answer counts too, since it may have committed. A report without an amount means the price. */
    private boolean wasReported(Payment payment, Snapshot then) {
        return Stream.concat(
                        order.calls().stream().map(Call::payment),
                        order.asks().stream().map(PaymentGateway.Ask::payment))
                .anyMatch(report ->
                        payment.equals(new Payment(report.id(), report.money().orElse(then.price()))));
    }

    private void require(boolean kept, String breach) {
        breaches.require(kept, Rule.RIGHT_AMOUNTS, breach, order);
    }
}

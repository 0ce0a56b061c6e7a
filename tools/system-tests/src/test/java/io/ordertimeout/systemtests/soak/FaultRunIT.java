package io.ordertimeout.systemtests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Three instances with the same settings, a shop with the starter, and no payment check. */
@ParameterizedClass
@MethodSource(DatabaseProduct.UNDER_SLOW_TEST)
class FaultRunIT extends ShortFaultRun {
    @BeforeParameterizedClassInvocation
    static void run(DatabaseProduct product) {
        run(product, false, 2_000);
    }

    @Test
    void findsAPaidOrderThatWasCancelledToo() {
        Snapshot paid = event("order.paid").row();
        history.feed().add(new SeenEvent("again", "order.cancelled", timedOut(paid, paid.dueAt(), "sweep")));

        assertBreaks(Rule.ONE_ENDING, "end it twice");
    }

    @Test
    void findsALostOrder() {
        history.rows().remove(timeout().row().id());

        assertBreaks(Rule.NOTHING_LOST, "a row that is gone");
    }

    @Test
    void findsALostPayment() {
        Snapshot paid = event("order.paid").row();
        store(timedOut(paid, paid.dueAt(), "sweep"));

        assertBreaks(Rule.NOTHING_LOST, "contradicts the answer");
        assertBreaks(Rule.ONE_ENDING, "it ended again");
    }

    @Test
    void findsAnOrderClosedAMillisecondEarly() {
        Snapshot row = timeout().row();
        store(timedOut(row, row.dueAt() - 1, row.firedBy()));

        assertBreaks(Rule.NEVER_EARLY, "closed early");
    }

    @Test
    void findsAnEarlyEventWhateverItsTimestampSays() {
        history.firstSeen().put(timeout().id(), timeout().row().dueAt() - 1);

        assertBreaks(Rule.NEVER_EARLY, "told early");
    }

    @Test
    void findsAForgottenOrder() {
        Snapshot row = timeout().row();
        store(new Snapshot(row.id(), "PENDING", 1, row.dueAt(), 0, "", "", row.price()));

        assertBreaks(Rule.NEVER_FORGOTTEN, row.id());
    }

    @Test
    void findsAChangeWithoutItsEvent() {
        history.feed().remove(event("order.rescheduled"));

        assertBreaks(Rule.ALWAYS_TOLD, "not one event for each change");
    }

    @Test
    void findsAnEventThatTheReaderSkipped() {
        history.read().remove(timeout());

        assertBreaks(Rule.ALWAYS_TOLD, "the reader's events differ");
    }

    @Test
    void findsAnEventPushedUnderAnotherId() {
        SeenEvent event = timeout();
        replace(history.pushed(), event, new SeenEvent("other", event.type(), event.row()));

        assertBreaks(Rule.ALWAYS_TOLD, "the receiver never got it");
        assertBreaks(Rule.ALWAYS_TOLD, "pushed, but not in the feed");
    }

    @Test
    void findsThatTheSweepDidTheBackendsWork() {
        history.rows().replaceAll((id, row) -> row.timedOut() ? timedOut(row, row.closedAt(), "sweep") : row);

        assertBreaks(Rule.ANY_BACKEND, "fewer than two backends");
    }

    @Test
    void findsACancelledOrderThatWasPlacedAgainWithSuccess() {
        Call refused = first(
                history.calls(),
                call -> call.operation() == Call.Operation.PLACE && call.code().equals("order_cancelled"));
        history.calls()
                .add(new Call(
                        refused.operation(),
                        refused.id(),
                        "",
                        Money.UNSTATED,
                        refused.roundTrip(),
                        200,
                        "",
                        refused.shown()));

        assertBreaks(Rule.NOTHING_LOST, "contradicts the answer");
    }

    @Test
    void findsAnOrderPaidWithTheWrongAmount() {
        SeenEvent refund = mismatch();
        Snapshot row = refund.row();
        store(new Snapshot(
                row.id(), "PAID", 2, row.dueAt(), row.dueAt(), refund.refund().id(), "", row.price()));
        history.calls()
                .removeIf(call -> call.id().equals(row.id())
                        && !call.money().equals(refund.refund().money()));

        assertBreaks(Rule.RIGHT_AMOUNTS, "paid with another amount");
    }

    @Test
    void findsAPaymentThatDidNotKeepItsFirstOutcome() {
        Snapshot paid = event("order.paid").row();
        history.feed().add(refund(paid, new Payment(paid.paymentId(), paid.price()), "DUPLICATE_PAYMENT"));

        assertBreaks(Rule.RIGHT_AMOUNTS, "both paid and was refunded");
    }

    @Test
    void findsARefundThatIsRepeatedOrNamesAnotherAmountOrReason() {
        SeenEvent real = mismatch();
        history.feed()
                .add(refund(
                        real.row(),
                        new Payment(real.refund().id(), real.refund().money().plus(7)),
                        "ORDER_CANCELLED"));

        assertBreaks(Rule.RIGHT_AMOUNTS, "refunded twice");
        assertBreaks(Rule.RIGHT_AMOUNTS, "names another amount");
        assertBreaks(Rule.RIGHT_AMOUNTS, "names another reason");
    }

    @Test
    void findsAGoodPaymentThatWasRefunded() {
        SeenEvent real = mismatch();
        replace(
                history.feed(),
                real,
                refund(real.row(), new Payment(real.refund().id(), real.row().price()), real.refundReason()));

        assertBreaks(Rule.RIGHT_AMOUNTS, "a good payment was refunded");
    }

    @Test
    void requestsRefundsThroughSeveralInstancesAndForUnpaidOrders() {
        assertThat(refundCalls().map(Call::code)).contains("order_pending", "order_cancelled");
        assertThat(RowHistory.allOf(history))
                .anyMatch(order -> order.answers().stream()
                                .filter(call -> call.operation() == Call.Operation.REFUND && call.accepted())
                                .map(call -> call.roundTrip().instance())
                                .distinct()
                                .count()
                        > 1);
    }

    @Test
    void findsARequestedRefundWithoutItsEvent() {
        history.feed().remove(requestedRefund());

        assertBreaks(Rule.REFUNDED_ON_REQUEST, "0 requested refunds");
    }

    @Test
    void findsARequestedRefundThatIsRepeatedOrNamesAnotherPaymentOrAmount() {
        Snapshot row = requestedRefund().row();
        history.feed().add(refund(row, new Payment("other", row.price().plus(1)), "REQUESTED"));

        assertBreaks(Rule.REFUNDED_ON_REQUEST, "2 requested refunds");
        assertBreaks(Rule.REFUNDED_ON_REQUEST, "names another payment");
        assertBreaks(Rule.REFUNDED_ON_REQUEST, "names another amount");
    }

    @Test
    void findsARefundThatNobodyRequested() {
        String id = requestedRefund().row().id();
        history.calls().removeIf(call -> call.id().equals(id) && call.operation() == Call.Operation.REFUND);

        assertBreaks(Rule.REFUNDED_ON_REQUEST, "without an accepted request");
    }

    @Test
    void findsARequestedRefundThatTheRowLost() {
        store(requestedRefund().row().withRefundedAt(0));

        assertBreaks(Rule.REFUNDED_ON_REQUEST, "refundedAt is missing");
        assertBreaks(Rule.REFUNDED_ON_REQUEST, "1 requested refunds");
    }

    @Test
    void findsARepeatThatMovedRefundedAt() {
        Snapshot row = requestedRefund().row();
        store(row.withRefundedAt(row.refundedAt() + 1));

        assertBreaks(Rule.REFUNDED_ON_REQUEST, "refundedAt changed");
        assertBreaks(Rule.REFUNDED_ON_REQUEST, "does not show the final row");
    }

    @Test
    void findsAPaidEventThatShowsTheLaterRefund() {
        Snapshot row = requestedRefund().row();
        SeenEvent paid = first(
                history.feed(), event -> event.isEnding() && event.row().id().equals(row.id()));
        replace(history.feed(), paid, new SeenEvent(paid.id(), paid.type(), row));

        assertBreaks(Rule.REFUNDED_ON_REQUEST, "an earlier event shows refundedAt");
    }

    @Test
    void findsARefundThatWasAcceptedForAnUnpaidOrder() {
        Call refused = first(refundCalls().toList(), call -> call.code().equals("order_cancelled"));
        Snapshot row = refused.shown().withRefundedAt(refused.roundTrip().endedAt());
        store(row);
        history.calls()
                .add(new Call(refused.operation(), row.id(), "", Money.UNSTATED, refused.roundTrip(), 200, "", row));

        assertBreaks(Rule.REFUNDED_ON_REQUEST, "accepted for an unpaid order");
        assertBreaks(Rule.REFUNDED_ON_REQUEST, "an unpaid order shows refundedAt");
    }

    @Test
    void findsALostRepricing() {
        Snapshot row = history.rows().get(event("order.repriced").row().id());
        store(withPrice(row, row.price().plus(-1)));

        assertBreaks(Rule.RIGHT_AMOUNTS, "changed without a repricing");
    }

    @Test
    void findsAnEventThatShowsThePriceOfAnotherTime() {
        SeenEvent real = event("order.repriced");
        replace(
                history.feed(),
                real,
                new SeenEvent(
                        real.id(),
                        real.type(),
                        withPrice(real.row(), real.row().price().plus(1))));

        assertBreaks(Rule.RIGHT_AMOUNTS, "the price of its time");
    }

    @Test
    void findsAHandlerThatWroteTwice() {
        history.releases().add(timeout().row().id());

        assertBreaks(Rule.HANDLED_ONCE, "handled 2 times");
    }

    @Test
    void findsACancelledOrderThatNoHandlerGot() {
        history.releases().remove(timeout().row().id());

        assertBreaks(Rule.HANDLED_ONCE, "handled 0 times");
    }

    @Test
    void findsStockThatWasGivenBackForAPaidOrder() {
        Snapshot row = timeout().row();
        store(new Snapshot(row.id(), "PAID", row.version(), row.dueAt(), row.closedAt(), "late", "", row.price()));

        assertBreaks(Rule.HANDLED_ONCE, "handled 1 times");
        assertBreaks(Rule.HANDLED_ONCE, "the stock does not balance");
    }

    private Stream<Call> refundCalls() {
        return history.calls().stream().filter(call -> call.operation() == Call.Operation.REFUND);
    }

    /** One whose request a client saw accepted. */
    private SeenEvent requestedRefund() {
        String id = first(refundCalls().toList(), Call::accepted).id();
        return first(
                history.feed(),
                event -> event.isRequestedRefund() && event.row().id().equals(id));
    }

    private SeenEvent mismatch() {
        return first(history.feed(), event -> event.refundReason().equals("AMOUNT_MISMATCH"));
    }

    private static SeenEvent refund(Snapshot row, Payment payment, String reason) {
        return new SeenEvent("refund", "order.refund_required", row, payment, reason);
    }

    private static Snapshot withPrice(Snapshot row, Money price) {
        return new Snapshot(
                row.id(),
                row.status(),
                row.version(),
                row.dueAt(),
                row.closedAt(),
                row.paymentId(),
                row.firedBy(),
                price);
    }
}

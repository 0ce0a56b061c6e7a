package io.ordertimeout.systemtests.soak;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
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

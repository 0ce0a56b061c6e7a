package io.ordertimeout.systemtests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** The instances restart one by one, and gain a payment check and a wider webhook filter. */
@ParameterizedClass
@MethodSource("products")
@Tag("slow")
class RolloutFaultRunIT extends ShortFaultRun {
    /** By default the server that {@link FaultRunIT} leaves out. */
    static List<DatabaseProduct> products() {
        return DatabaseProduct.underTestOr(DatabaseProduct.POSTGRESQL);
    }

    @BeforeParameterizedClassInvocation
    static void run(DatabaseProduct product) {
        run(product, true, 1_000);
    }

    @Test
    void everyInstanceIsUpdatedInTurn() {
        assertThat(history.outages())
                .filteredOn(outage -> outage.fault() == Fault.INSTANCE_UPDATED)
                .extracting(Outage::instance)
                .containsExactly(0, 1, 2);
    }

    @Test
    void findsAnOrderCancelledUnasked() {
        String id = firstInRollout(event ->
                        event.type().equals("order.cancelled") && event.row().timedOut())
                .row()
                .id();
        history.asks().removeIf(ask -> ask.order().id().equals(id));

        assertBreaks(Rule.NEVER_UNASKED, id);
    }

    @Test
    void findsAPaymentThatTheCheckFoundAndNobodyRefunded() {
        history.feed()
                .remove(first(
                        history.feed(),
                        event -> event.refund().id().startsWith("found-")
                                && history.rows().get(event.row().id()).timedOut()));

        assertBreaks(Rule.RIGHT_AMOUNTS, "which was kept");
    }

    @Test
    void findsAnOrderPaidByACheckThatFoundTooLittle() {
        Snapshot paid = first(history.feed(), event -> event.row().paymentId().startsWith("found-"))
                .row();
        Payment tooLittle = new Payment(paid.paymentId(), paid.price().plus(-1));
        history.asks()
                .replaceAll(ask -> ask.order().id().equals(paid.id())
                        ? new PaymentGateway.Ask(ask.order(), tooLittle, ask.at())
                        : ask);

        assertBreaks(Rule.RIGHT_AMOUNTS, "paid with another amount");
    }

    @Test
    void findsAnEventThatTheOlderFilterPassedOver() {
        history.pushed().removeIf(firstInRollout(event -> event.type().equals("timer.fired"))::equals);

        assertBreaks(Rule.ALWAYS_TOLD, "the receiver never got it");
    }

    private SeenEvent firstInRollout(Predicate<SeenEvent> wanted) {
        return first(
                history.feed(),
                wanted.and(event -> event.at() >= history.rollout().inForceAt()));
    }
}

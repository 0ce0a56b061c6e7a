package io.ordertimeout.application.order;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.Mockito.when;

import io.ordertimeout.application.testing.UseCases;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.change.Refusal;
import io.ordertimeout.domain.order.CancelOrder;
import io.ordertimeout.domain.order.CancelReason;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderState;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.domain.order.Payment;
import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.domain.value.InvalidValueException;
import io.ordertimeout.domain.value.Money;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** {@link ManageOrders} and {@link CancelOrder} together, as time passes. */
class OrderLifeTest {
    private static final Duration HOUR = Duration.ofHours(1);
    private static final Duration MOMENT = Duration.ofMillis(1);

    private final UseCases service = new UseCases();

    @Test
    void anUnpaidOrderIsRemindedThenCancelledAndALatePaymentRefundedOnce() {
        service.place("A", HOUR, Duration.ofMinutes(10));

        service.advance(HOUR.minus(MOMENT));
        assertThat(service.order("A").status()).isEqualTo(OrderStatus.PENDING);
        service.advance(MOMENT);
        assertThat(service.order("A").state())
                .isEqualTo(new OrderState.Cancelled(
                        service.clock.instant(), CancelReason.TIMEOUT, UseCases.BACKEND, null));

        assertThat(List.of(pay("late"), pay("late")))
                .extracting(Change::refusal)
                .containsOnly(Refusal.REFUND_REQUIRED);
        assertThat(service.eventTypes())
                .containsExactly(EventType.ORDER_REMINDER, EventType.ORDER_CANCELLED, EventType.ORDER_REFUND_REQUIRED);
    }

    @Test
    void aPaymentBeatsAnAlarmThatIsLate() {
        service.place("A", HOUR);
        service.clock.advance(HOUR.multipliedBy(2));

        assertThat(pay("p1").refusal()).isNull();
        service.cancelOrder.onAlarms(List.of("A"), UseCases.BACKEND);

        assertThat(service.eventTypes()).containsExactly(EventType.ORDER_PAID);
    }

    @Test
    void theAlarmOfAnEarlierDeadlineCancelsNothing() {
        Order placed = service.place("A", HOUR);
        service.orders.extend("A", HOUR);
        service.clock.advance(HOUR);

        service.cancelOrder.onAlarms(List.of("A", "unknown"), UseCases.BACKEND);

        assertThat(service.order("A").alarm().at()).isEqualTo(placed.expiresAt().plus(HOUR));
        assertThat(service.eventTypes()).containsExactly(EventType.ORDER_RESCHEDULED);
    }

    @Test
    void aRequiredPaymentCheckHoldsATimeoutButNotARequestToCancel() {
        when(service.paymentChecks.isRequired()).thenReturn(true);
        service.place("A", HOUR);

        service.advance(HOUR);
        assertThat(service.order("A").state()).isInstanceOf(OrderState.AwaitingCheck.class);

        service.cancelOrder.onRequest("A", null);
        assertThat(service.order("A").cancelReason()).isEqualTo(CancelReason.REQUESTED);
    }

    @Test
    void eachCommitIsPublished() {
        service.place("A", HOUR);
        service.published.clear();

        List<Change<?>> changes = Stream.of(
                        service.orders.reschedule("A", new Deadline.After(MOMENT)),
                        service.orders.extend("A", HOUR),
                        service.orders.reprice("A", new Money(5L, null)),
                        service.cancelOrder.onRequest("A", null),
                        service.orders.pay("A", new Payment("p1")))
                .<Change<?>>map(outcome -> outcome.orElseThrow().change())
                .toList();

        assertThat(service.published).isEqualTo(changes).allMatch(Change::alters);
    }

    @Test
    void anUnknownIdGivesNothingAndAnIllegalOneIsRefused() {
        assertThat(service.orders.find("A")).isEmpty();
        assertThat(service.orders.pay("A", new Payment("p1"))).isEmpty();
        assertThat(service.cancelOrder.onRequest("A", null)).isEmpty();
        assertThat(service.published).isEmpty();

        assertThatThrownBy(() -> service.orders.find("..")).isInstanceOf(InvalidValueException.class);
        assertThatThrownBy(() -> service.orders.extend("..", HOUR)).isInstanceOf(InvalidValueException.class);
        assertThatThrownBy(() -> service.cancelOrder.onRequest("..", null)).isInstanceOf(InvalidValueException.class);
    }

    private Change<Order> pay(String paymentId) {
        return service.orders.pay("A", new Payment(paymentId)).orElseThrow().change();
    }
}

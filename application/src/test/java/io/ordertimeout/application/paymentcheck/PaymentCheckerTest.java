package io.ordertimeout.application.paymentcheck;

import static org.awaitility.Awaitility.await;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.times;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import io.ordertimeout.application.dispatch.BadRowIsolator;
import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.application.endpoint.Endpoint;
import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.Decision;
import io.ordertimeout.domain.order.DeadlinePolicy;
import io.ordertimeout.domain.order.OnDeadline;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderStore;
import io.ordertimeout.domain.order.PauseStore;
import io.ordertimeout.domain.order.PaymentCheckStore;
import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.domain.testing.FakeAlarmSource;
import io.ordertimeout.domain.testing.SampleOrders;
import io.ordertimeout.domain.testing.SteppedClock;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class PaymentCheckerTest {
    private final SteppedClock clock = new SteppedClock();
    private final FakeAlarmSource alarms = new FakeAlarmSource();
    private final OrderStore orders = mock(OrderStore.class);
    private final PaymentCheckClient client = mock(PaymentCheckClient.class);
    private final PlacedOrder placed = SampleOrders.placed("A", clock.instant(), Duration.ZERO);
    private volatile Order order = placed.order();

    @Test
    void anOrderIsAskedAboutOnceHoweverLongTheShopTakes() {
        CompletableFuture<CallResult<PaymentVerdict>> answer = new CompletableFuture<>();
        when(client.check(any())).thenAnswer(call -> answer.join());
        when(orders.find(List.of("A"))).thenAnswer(call -> List.of(new PlacedOrder(order, placed.terms())));
        when(orders.changeSkippingLocked(eq(List.of("A")), any()))
                .thenAnswer(call -> List.of(commit(call.getArgument(1))));
        commit((due, now) -> due.onAlarm(FiredBy.SWEEP, OnDeadline.CHECK_PAYMENT, now));

        try (PaymentChecker first = started();
                PaymentChecker second = started()) {
            try {
                for (int i = 0; i < 12; i++) {
                    Instant now = clock.instant();
                    await().pollInterval(Duration.ofMillis(5))
                            .until(() -> order.state().at().isAfter(now.plusSeconds(10)));
                    clock.advance(Duration.ofSeconds(10));
                }
                verify(client, times(1)).check(any());
            } finally {
                answer.complete(new CallResult.Answered<>(new PaymentVerdict.Unpaid()));
            }
        }
    }

    private synchronized Change<Order> commit(Decision<Order> decision) {
        Change<Order> change = decision.decide(order, clock.instant());
        alarms.put(List.of(change.after().alarm()));
        order = change.after();
        return change;
    }

    private PaymentChecker started() {
        PaymentCheckStore checks = mock(PaymentCheckStore.class);
        Endpoint endpoint = new Endpoint(
                "payment-check", URI.create("http://127.0.0.1/"), List.of("A".repeat(32)), 4, Duration.ofMinutes(5));
        PaymentChecker checker = new PaymentChecker(
                new PaymentChecker.Settings(endpoint, null),
                client,
                new PaymentChecker.Storage(orders, alarms, new BadRowIsolator("order", orders, clock)),
                new DeadlinePolicy(mock(PauseStore.class), checks, true, Duration.ofMinutes(15), clock),
                changes -> {},
                (called, result) -> {},
                clock);
        checker.start();
        return checker;
    }
}

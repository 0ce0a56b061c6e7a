package io.ordertimeout.application.paymentcheck;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.mockito.AdditionalAnswers.delegatesTo;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import io.ordertimeout.application.dispatch.BadRowIsolator;
import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.application.endpoint.Endpoint;
import io.ordertimeout.application.testing.UseCases;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.order.CancelReason;
import io.ordertimeout.domain.order.DeadlinePolicy;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.domain.order.OrderStore;
import io.ordertimeout.domain.order.Payment;
import io.ordertimeout.domain.order.PlacedOrder;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PaymentCheckerTest {
    private static final CallResult<PaymentVerdict> PAID =
            new CallResult.Answered<>(new PaymentVerdict.Paid(new Payment("wx-1")));
    private static final CallResult<PaymentVerdict> UNPAID = new CallResult.Answered<>(new PaymentVerdict.Unpaid());
    private static final CallResult<PaymentVerdict> NO_ANSWER = new CallResult.Failed<>("HTTP 503", Duration.ZERO);
    private static final Endpoint FOUR_AT_A_TIME =
            new Endpoint("payment-check", URI.create("http://127.0.0.1/"), List.of("A".repeat(32)), 4, ofMinutes(5));

    private final UseCases service = new UseCases();
    private final OrderStore orders = mock(OrderStore.class, delegatesTo(service.stores.orders()));
    private final List<String> asked = new CopyOnWriteArrayList<>();
    private final List<PaymentChecker> checkers = new ArrayList<>();
    /** For a call that hangs until the test completes this. */
    private final CompletableFuture<CallResult<PaymentVerdict>> lateAnswer = new CompletableFuture<>();

    private volatile Function<String, CallResult<PaymentVerdict>> shop = id -> NO_ANSWER;

    @BeforeEach
    void requireTheCheck() {
        when(service.paymentChecks.isRequired()).thenReturn(true);
    }

    @AfterEach
    void stop() {
        lateAnswer.complete(UNPAID);
        checkers.forEach(PaymentChecker::close);
    }

    @Test
    void anOrderPaidInTimeAndReportedLateIsPaid() {
        shop = id -> PAID;
        letFallDue("A");

        checker(null).drain();

        assertThat(statusOf("A")).isEqualTo(OrderStatus.PAID);
        assertThat(pay("A").refusal()).as("the gateway's late callback").isNull();
        assertThat(service.eventTypes()).containsExactly(EventType.ORDER_PAID);
    }

    @Test
    void noAnswerCancelsNothingAndHoldsUpNoOtherOrder() {
        shop = id -> id.equals("unanswered") ? NO_ANSWER : UNPAID;
        letFallDue("unanswered", "unpaid");
        PaymentChecker checker = checker(null);

        checker.drain();
        assertThat(statusOf("unpaid")).isEqualTo(OrderStatus.CANCELLED);
        service.advance(ofHours(1));
        checker.drain();

        assertThat(asked).containsExactlyInAnyOrder("unpaid", "unanswered", "unanswered");
        assertThat(statusOf("unanswered")).isEqualTo(OrderStatus.PENDING);
        service.cancelOrder.onRequest("unanswered", null);
        assertThat(statusOf("unanswered")).isEqualTo(OrderStatus.CANCELLED);
    }

    @Test
    void theShopCanAllowCancellingWhatStaysUnverified() {
        letFallDue("A");
        PaymentChecker checker = checker(ofMillis(500));
        checker.drain();
        service.advance(ofMillis(499));
        checker.drain();
        assertThat(statusOf("A")).isEqualTo(OrderStatus.PENDING);

        service.advance(ofMillis(1));
        checker.drain();

        assertThat(service.order("A").cancelReason()).isEqualTo(CancelReason.UNVERIFIED);
        assertThat(asked).as("it is asked one last time").hasSize(2);
    }

    @Test
    void aPauseHoldsChecksThatHaveBegun() {
        shop = id -> {
            service.pause.pause(null, null);
            return NO_ANSWER;
        };
        letFallDue("A");
        PaymentChecker checker = checker(ofMillis(1));
        checker.drain();

        service.advance(ofHours(1));
        checker.drain();
        assertThat(asked).hasSize(1);
        assertThat(statusOf("A")).isEqualTo(OrderStatus.PENDING);

        shop = id -> PAID;
        service.pause.resume(Duration.ZERO);
        service.advance(Duration.ZERO);
        checker.drain();
        assertThat(statusOf("A")).isEqualTo(OrderStatus.PAID);
    }

    @Test
    void anOrderWhoseCheckFailedBeforeThePauseGetsTheGraceToo() {
        letFallDue("A");
        checker(null).drain();

        service.pause.pause(null, null);
        service.pause.resume(ofHours(1));

        assertThat(service.order("A").expiresAt())
                .isEqualTo(service.clock.instant().plus(ofHours(1)));
    }

    @Test
    void repeatsThatHangLeaveHalfThePlacesToOtherOrders() {
        String[] stuck = IntStream.range(0, 8).mapToObj(n -> "stuck" + n).toArray(String[]::new);
        letFallDue(stuck);
        PaymentChecker checker = checker(null);
        checker.drain();
        asked.clear();
        shop = id -> id.equals("fresh") ? UNPAID : lateAnswer.join();
        service.advance(ofMinutes(1));
        checker.start();
        eventually().until(() -> asked.size() >= 2);

        letFallDue("fresh");

        eventually().until(() -> statusOf("fresh") == OrderStatus.CANCELLED);
        assertThat(asked).hasSize(3);
        lateAnswer.complete(UNPAID);
        checker.drain();
        assertThat(stuck).extracting(this::statusOf).containsOnly(OrderStatus.CANCELLED);
    }

    @Test
    void anOrderIsAskedAboutOnceHoweverLongTheShopTakes() {
        shop = id -> lateAnswer.join();
        letFallDue("A");
        checker(null).start();
        checker(null).start();

        for (int i = 0; i < 4; i++) {
            Instant next = service.clock.instant().plusSeconds(10);
            eventually().until(() -> service.order("A").state().at().isAfter(next));
            service.advance(ofSeconds(10));
        }

        eventually().until(() -> !asked.isEmpty());
        assertThat(asked).containsExactly("A");
    }

    @Test
    void aSlowRenewalOfALeaseDoesNotPutOffTheNext() {
        shop = id -> lateAnswer.join();
        letFallDue("A");
        checker(null).start();
        eventually().until(() -> !asked.isEmpty());
        doAnswer(call -> {
                    Object renewed = delegatesTo(service.stores.orders()).answer(call);
                    service.clock.advance(ofSeconds(14));
                    return renewed;
                })
                .doAnswer(delegatesTo(service.stores.orders()))
                .when(orders)
                .changeSkippingLocked(any(), any());
        Instant firstRenewalEnds = service.clock.instant().plusSeconds(2 + 14);

        service.clock.advance(ofSeconds(2));

        eventually().until(() -> service.order("A").state().at().isAfter(firstRenewalEnds.plusSeconds(10)));
        assertThat(asked).containsExactly("A");
    }

    private void letFallDue(String... ids) {
        List.of(ids).forEach(id -> service.place(id, ofSeconds(1)));
        service.advance(ofSeconds(1));
    }

    private Change<Order> pay(String id) {
        return service.orders.pay(id, new Payment("wx-1")).orElseThrow().change();
    }

    private OrderStatus statusOf(String id) {
        return service.order(id).status();
    }

    private static ConditionFactory eventually() {
        return await().atMost(ofMinutes(1)).pollInterval(ofMillis(5));
    }

    private PaymentChecker checker(Duration cancelUnverifiedAfter) {
        PaymentCheckClient client = mock(PaymentCheckClient.class);
        when(client.check(any())).thenAnswer(call -> {
            String id = call.<PlacedOrder>getArgument(0).order().id();
            asked.add(id);
            return shop.apply(id);
        });
        PaymentChecker checker = new PaymentChecker(
                new PaymentChecker.Settings(FOUR_AT_A_TIME, cancelUnverifiedAfter),
                client,
                new PaymentChecker.Storage(
                        orders, service.stores.alarms(), new BadRowIsolator("order", orders, service.clock)),
                new DeadlinePolicy(
                        service.stores.pauses(), service.paymentChecks, true, UseCases.DEFAULT_TIMEOUT, service.clock),
                changes -> {},
                (called, result) -> {},
                service.clock);
        checkers.add(checker);
        return checker;
    }
}

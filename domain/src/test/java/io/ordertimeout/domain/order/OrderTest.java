package io.ordertimeout.domain.order;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.EventDetail;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.change.Refusal;
import io.ordertimeout.domain.testing.SampleOrders;
import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.domain.value.JsonObject;
import io.ordertimeout.domain.value.Money;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OrderTest {
    private static final Instant START = Instant.parse("2027-01-01T08:00:00Z");
    private static final Money PRICE = new Money(1999L, "CNY");
    private static final FiredBy REDIS = new FiredBy("redis");

    @Test
    void timesOutAtItsDeadlineAndNotAMillisecondBefore() {
        Order order = order(15);

        assertThat(fire(order, minute(15).minusMillis(1)).alters()).isFalse();
        assertThat(fire(order, minute(15)).after().state())
                .isEqualTo(new OrderState.Cancelled(minute(15), CancelReason.TIMEOUT, REDIS, null));
    }

    @Test
    void aPaymentPastTheDeadlineStillCountsWhileItIsPending() {
        Change<Order> paid = order(15).pay(new Payment("p1"), minute(16));

        assertThat(paid.refusal()).isNull();
        assertThat(paid.after().status()).isEqualTo(OrderStatus.PAID);
        assertThat(paid.after().pay(new Payment("p2"), minute(17)).detail())
                .isEqualTo(new EventDetail.Refund("p2", EventDetail.Refund.Reason.DUPLICATE_PAYMENT, PRICE, null));
    }

    @Test
    void aRefundIsRequestedOnceAndOnlyForAPaidOrder() {
        JsonObject channel = new JsonObject("{\"channel\":\"alipay\"}");
        Order paid = order(15).pay(new Payment("p1", PRICE, channel), START).after();

        Change<Order> first = paid.requestRefund(Note.of("no stock"), minute(1));

        assertThat(first.detail())
                .isEqualTo(new EventDetail.Refund("p1", EventDetail.Refund.Reason.REQUESTED, PRICE, channel));
        assertThat(first.after())
                .extracting(Order::status, Order::refundedAt, Order::note)
                .containsExactly(OrderStatus.PAID, minute(1), "no stock");
        assertThat(first.after().asInEvent(false)).isEqualTo(paid);
        assertThat(first.after().requestRefund(Note.of("again"), minute(2)))
                .isEqualTo(Change.none(first.after(), minute(2)));
        assertThat(first.after().pay(new Payment("p1"), minute(2))).isEqualTo(Change.none(first.after(), minute(2)));
        assertThat(order(15).requestRefund(null, START).refusal()).isEqualTo(Refusal.ORDER_PENDING);
        assertThat(order(15)
                        .cancel(null, START)
                        .after()
                        .requestRefund(null, START)
                        .refusal())
                .isEqualTo(Refusal.ORDER_CANCELLED);
    }

    @Test
    void theFirstNoteStaysAndHasAtMost200Characters() {
        Order cancelled = order(15).cancel(Note.of("🍵".repeat(200)), START).after();

        assertThat(cancelled.cancel(Note.of("admin"), START).after().note()).isEqualTo("🍵".repeat(200));
        assertThat(Note.of(" ")).isNull();
        assertThatThrownBy(() -> Note.of("a".repeat(201))).hasMessageContaining("note", "200");
    }

    @Test
    void theTimeLeftIsZeroOnceItIsDueOrHasEnded() {
        assertThat(order(15, 5).timeLeft(minute(1))).hasMinutes(14);
        assertThat(order(15).timeLeft(minute(16))).isZero();
        assertThat(order(15).cancel(null, START).after().timeLeft(minute(1))).isZero();
    }

    @Test
    void recordsOnlySoManyRefunds() {
        Order order = order(15).cancel(null, START).after();
        for (int i = 0; i < Order.MOST_REFUNDS; i++) {
            order = order.pay(new Payment("p" + i), START).after();
        }

        assertThat(order.pay(new Payment("one more"), START).refusal()).isEqualTo(Refusal.TOO_MANY_PAYMENTS);
        assertThat(order.pay(new Payment("p0"), START).refusal()).isEqualTo(Refusal.REFUND_REQUIRED);
    }

    @Test
    void skipsAReminderThatWasPastWhenItWasSet() {
        assertThat(order(5, 10).state()).isEqualTo(new OrderState.AwaitingDeadline(minute(5)));
    }

    @Test
    void sendsOnlyTheLatestOverdueReminderAndNoneOnceDue() {
        Order order = order(15, 10, 5, 1);

        Change<Order> afterOutage = fire(order, minute(12));

        assertThat(afterOutage.detail()).isEqualTo(new EventDetail.Reminder(Duration.ofMinutes(5)));
        assertThat(afterOutage.after().state()).isEqualTo(new OrderState.AwaitingReminder(minute(14)));
        assertThat(fire(order, minute(15)).detail().type()).isEqualTo(EventType.ORDER_CANCELLED);
        assertThat(order.onAlarm(REDIS, OnDeadline.HOLD, minute(15)).detail()).isNull();
    }

    @Test
    void remindersFollowAMovedDeadline() {
        Order moved =
                order(15, 5).reschedule(new Deadline.At(minute(60)), minute(1)).after();

        assertThat(moved.state()).isEqualTo(new OrderState.AwaitingReminder(minute(55)));
    }

    @Test
    void unansweredChecksBackOffFromASecondToAMinute() {
        PaymentCheckPolicy check = new PaymentCheckPolicy(Duration.ofSeconds(20), null);
        Order order =
                order(15).onAlarm(REDIS, OnDeadline.CHECK_PAYMENT, minute(15)).after();
        List<Long> waits = new ArrayList<>();

        for (int i = 0; i < 8; i++) {
            Instant now = order.state().at();
            order = check.unanswered(check.begin(order, now).after(), false, now)
                    .after();
            waits.add(Duration.between(now, order.state().at()).toSeconds());
        }

        assertThat(waits).containsExactly(1L, 2L, 4L, 8L, 16L, 32L, 60L, 60L);
    }

    @Test
    void aPaymentCheckKeepsTheDeadlineFixedOnlyWhileAQuestionIsOpen() {
        PaymentCheckPolicy check = new PaymentCheckPolicy(Duration.ofSeconds(20), null);
        Order asked = check.begin(
                        order(15)
                                .onAlarm(REDIS, OnDeadline.CHECK_PAYMENT, minute(15))
                                .after(),
                        minute(15))
                .after();
        Duration hour = Duration.ofHours(1);

        assertThat(asked.extend(hour, minute(15)).refusal()).isEqualTo(Refusal.PAYMENT_CHECK_BEGUN);
        assertThat(asked.extend(hour, minute(16)).refusal())
                .as("after its lease")
                .isNull();
        assertThat(check.renewLease(asked, minute(16))
                        .after()
                        .extend(hour, minute(16))
                        .refusal())
                .isEqualTo(Refusal.PAYMENT_CHECK_BEGUN);
        assertThat(check.unanswered(asked, false, minute(15))
                        .after()
                        .extend(hour, minute(15))
                        .after()
                        .state())
                .isEqualTo(new OrderState.AwaitingDeadline(minute(75)));
    }

    @Test
    void givesUpCountingFromTheFirstFailedCheckButNotDuringAPause() {
        PaymentCheckPolicy check = new PaymentCheckPolicy(Duration.ofSeconds(20), Duration.ofMinutes(10));
        Order asked = check.begin(
                        order(15)
                                .onAlarm(REDIS, OnDeadline.CHECK_PAYMENT, minute(15))
                                .after(),
                        minute(40))
                .after();
        Order failed = check.unanswered(asked, false, minute(40)).after();

        assertThat(check.unanswered(failed, false, minute(49)).detail()).isNull();
        assertThat(check.unanswered(failed, true, minute(50)).detail()).isNull();
        assertThat(check.unanswered(failed, false, minute(50)).after().state())
                .isEqualTo(new OrderState.Cancelled(minute(50), CancelReason.UNVERIFIED, REDIS, null));
    }

    private static Change<Order> fire(Order order, Instant now) {
        return order.onAlarm(REDIS, OnDeadline.CANCEL, now);
    }

    private static Order order(int minutes, int... remindBefore) {
        Duration[] leads =
                IntStream.of(remindBefore).mapToObj(Duration::ofMinutes).toArray(Duration[]::new);
        return SampleOrders.placed("A1", START, Duration.ofMinutes(minutes), leads)
                .order();
    }

    private static Instant minute(int n) {
        return START.plus(Duration.ofMinutes(n));
    }
}

package io.ordertimeout.domain.order;

import io.ordertimeout.domain.alarm.Alarm;
import io.ordertimeout.domain.alarm.AlarmKey;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.EventDetail;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.change.Refusal;
import io.ordertimeout.domain.change.Scheduled;
import io.ordertimeout.domain.order.OrderState.AwaitingCheck;
import io.ordertimeout.domain.order.OrderState.AwaitingDeadline;
import io.ordertimeout.domain.order.OrderState.AwaitingReminder;
import io.ordertimeout.domain.order.OrderState.Cancelled;
import io.ordertimeout.domain.order.OrderState.Paid;
import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.domain.value.Durations;
import io.ordertimeout.domain.value.InvalidValueException;
import io.ordertimeout.domain.value.Money;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An order's life. Each method that takes {@code now} is a pure decision, made while the row is locked.
 *
 * @param version rises when the order is moved, repriced, paid or cancelled
 * @param refunds the payments that did not count, and that the shop has been told to give back
 */
public record Order(
        String id,
        int version,
        Instant createdAt,
        Instant expiresAt,
        Reminders reminders,
        Money price,
        OrderState state,
        List<String> refunds)
        implements Scheduled {

    public static final int MOST_REFUNDS = 1_000;

    public static Order place(OrderTerms terms, Duration defaultTimeout, Instant now) {
        Instant expiresAt = terms.deadline() == null
                ? now.plus(defaultTimeout)
                : terms.deadline().resolve(now);
        OrderState state = terms.reminders().nextState(expiresAt, now);
        return new Order(terms.id(), 1, now, expiresAt, terms.reminders(), terms.price(), state, List.of());
    }

    public OrderStatus status() {
        if (state instanceof Paid) {
            return OrderStatus.PAID;
        }
        return state instanceof Cancelled ? OrderStatus.CANCELLED : OrderStatus.PENDING;
    }

    public @Nullable CancelReason cancelReason() {
        return state instanceof Cancelled cancelled ? cancelled.reason() : null;
    }

    /** The payment that paid it. */
    public @Nullable Payment payment() {
        return state instanceof Paid paid ? paid.payment() : null;
    }

    public @Nullable Instant refundedAt() {
        return state instanceof Paid paid && paid.refundRequest() != null
                ? paid.refundRequest().at()
                : null;
    }

    /** The text that came with the request to cancel or to refund it. */
    public @Nullable String note() {
        Note note = state instanceof Cancelled cancelled ? cancelled.note() : null;
        if (state instanceof Paid paid && paid.refundRequest() != null) {
            note = paid.refundRequest().note();
        }
        return note == null ? null : note.text();
    }

    /** What noticed its deadline. Null unless it timed out or awaits its payment check. */
    public @Nullable FiredBy firedBy() {
        if (state instanceof Cancelled cancelled) {
            return cancelled.firedBy();
        }
        return state instanceof AwaitingCheck check ? check.firedBy() : null;
    }

    @Override
    public AlarmKey alarmKey() {
        return AlarmKey.order(id);
    }

    @Override
    public @Nullable Alarm alarm() {
        if (state instanceof AwaitingDeadline) {
            return new Alarm(alarmKey(), AlarmKind.DEADLINE, state.at());
        }
        if (state instanceof AwaitingReminder) {
            return new Alarm(alarmKey(), AlarmKind.REMINDER, state.at());
        }
        if (state instanceof AwaitingCheck check) {
            return new Alarm(
                    alarmKey(),
                    check.attempts() == 0 ? AlarmKind.PAYMENT_CHECK : AlarmKind.PAYMENT_RECHECK,
                    check.at());
        }
        return null;
    }

    /**
     * A payment wins over a deadline that has passed but has not been acted on. A payment id keeps its first outcome,
     * whatever a repeat says: one that paid is never refunded, and one that was refunded never pays.
     */
    public Change<Order> pay(Payment payment, Instant now) {
        if (state instanceof Paid paid && paid.paymentId().equals(payment.id())) {
            return Change.none(this, now);
        }
        if (refunds.contains(payment.id())) {
            return Change.none(this, now).withRefusal(Refusal.REFUND_REQUIRED);
        }
        return switch (status()) {
            case PAID -> refund(payment, EventDetail.Refund.Reason.DUPLICATE_PAYMENT, now);
            case CANCELLED -> refund(payment, EventDetail.Refund.Reason.ORDER_CANCELLED, now);
            case PENDING ->
                payment.money().conflictsWith(price)
                        ? refund(payment, EventDetail.Refund.Reason.AMOUNT_MISMATCH, now)
                        : advance(
                                expiresAt,
                                price,
                                new Paid(now, payment.beyond(price), null),
                                new EventDetail.Plain(EventType.ORDER_PAID),
                                now);
        };
    }

    /** A repeat changes nothing, not even the note. */
    public Change<Order> cancel(@Nullable Note note, Instant now) {
        return switch (status()) {
            case PENDING -> end(new Cancelled(now, CancelReason.REQUESTED, null, note), now);
            case PAID -> Change.none(this, now).withRefusal(Refusal.ORDER_PAID);
            case CANCELLED -> Change.none(this, now);
        };
    }

    /** Has the payment of an order that the shop cannot fulfil given back, once. The order stays paid. */
    public Change<Order> requestRefund(@Nullable Note note, Instant now) {
        if (!(state instanceof Paid paid)) {
            return Change.none(this, now)
                    .withRefusal(state instanceof Cancelled ? Refusal.ORDER_CANCELLED : Refusal.ORDER_PENDING);
        }
        return paid.refundRequest() != null
                ? Change.none(this, now)
                : withState(new Paid(paid.at(), paid.payment(), new OrderState.RefundRequest(now, note)), now)
                        .withEvent(refundOf(paid.payment(), EventDetail.Refund.Reason.REQUESTED));
    }

    /** Zero once it is due or has ended. */
    public Duration timeLeft(Instant now) {
        return status() == OrderStatus.PENDING && expiresAt.isAfter(now)
                ? Duration.between(now, expiresAt)
                : Duration.ZERO;
    }

    public Change<Order> reschedule(Deadline deadline, Instant now) {
        if (status() != OrderStatus.PENDING) {
            return refuseAsClosed(now);
        }
        if (state instanceof AwaitingCheck check && check.isUnderWay(now)) {
            return Change.none(this, now).withRefusal(Refusal.PAYMENT_CHECK_BEGUN);
        }
        return moveTo(deadline.resolve(now), now);
    }

    /** Counts from the present deadline, not from now. */
    public Change<Order> extend(Duration by, Instant now) {
        return status() == OrderStatus.PENDING
                ? reschedule(
                        Deadline.at("extendBy", expiresAt.plus(Durations.requirePositive("extendBy", by)), now), now)
                : refuseAsClosed(now);
    }

    /** The currency stays, unless the new price states one. */
    public Change<Order> reprice(Money newPrice, Instant now) {
        if (newPrice.amount() == null) {
            throw new InvalidValueException("amount", "is required");
        }
        if (status() != OrderStatus.PENDING) {
            return refuseAsClosed(now);
        }
        Money next = newPrice.orElse(price);
        return next.equals(price)
                ? Change.none(this, now)
                : advance(expiresAt, next, state, new EventDetail.Plain(EventType.ORDER_REPRICED), now);
    }

    /** Handles an alarm, which may be early, stale or a repeat. */
    public Change<Order> onAlarm(FiredBy firedBy, OnDeadline onDeadline, Instant now) {
        if (status() != OrderStatus.PENDING || state.at().isAfter(now)) {
            return Change.none(this, now);
        }
        if (expiresAt.isAfter(now)) {
            Change<Order> next = withState(reminders.nextState(expiresAt, now), now);
            return reminders
                    .latestDue(expiresAt, now)
                    .map(lead -> next.withEvent(new EventDetail.Reminder(lead)))
                    .orElse(next);
        }
        return switch (onDeadline) {
            case CANCEL -> cancelFor(CancelReason.TIMEOUT, firedBy, now);
            case CHECK_PAYMENT ->
                withState(
                        state instanceof AwaitingCheck ? state : new AwaitingCheck(now, firedBy, 0, null, false), now);
            case HOLD -> withState(state instanceof AwaitingReminder ? new AwaitingDeadline(expiresAt) : state, now);
        };
    }

    /** As an event shows it: each refund is an event of its own. One that the shop has requested shows only in events from then on. */
    public Order asInEvent(boolean afterRefundRequest) {
        OrderState shown =
                state instanceof Paid paid && !afterRefundRequest ? new Paid(paid.at(), paid.payment(), null) : state;
        return new Order(id, version, createdAt, expiresAt, reminders, price, shown, List.of());
    }

    Change<Order> moveTo(Instant deadline, Instant now) {
        return deadline.equals(expiresAt)
                ? Change.none(this, now)
                : advance(
                        deadline,
                        price,
                        reminders.nextState(deadline, now),
                        new EventDetail.Rescheduled(expiresAt),
                        now);
    }

    Change<Order> cancelFor(CancelReason reason, @Nullable FiredBy firedBy, Instant now) {
        return end(new Cancelled(now, reason, firedBy, null), now);
    }

    /** For a change that keeps the version. */
    Change<Order> withState(OrderState next, Instant now) {
        return Change.of(this, new Order(id, version, createdAt, expiresAt, reminders, price, next, refunds), now);
    }

    private Change<Order> end(Cancelled cancelled, Instant now) {
        return advance(expiresAt, price, cancelled, new EventDetail.Plain(EventType.ORDER_CANCELLED), now);
    }

    private Change<Order> refuseAsClosed(Instant now) {
        return Change.none(this, now).withRefusal(state instanceof Paid ? Refusal.ORDER_PAID : Refusal.ORDER_CANCELLED);
    }

    private Change<Order> advance(Instant deadline, Money newPrice, OrderState next, EventDetail event, Instant now) {
        Order after = new Order(id, version + 1, createdAt, deadline, reminders, newPrice, next, refunds);
        return Change.of(this, after, now).withEvent(event);
    }

    private Change<Order> refund(Payment payment, EventDetail.Refund.Reason reason, Instant now) {
        if (refunds.size() >= MOST_REFUNDS) {
            return Change.none(this, now).withRefusal(Refusal.TOO_MANY_PAYMENTS);
        }
        List<String> all =
                Stream.concat(refunds.stream(), Stream.of(payment.id())).toList();
        return Change.of(this, new Order(id, version, createdAt, expiresAt, reminders, price, state, all), now)
                .withEvent(refundOf(payment, reason))
                .withRefusal(Refusal.REFUND_REQUIRED);
    }

    private EventDetail refundOf(Payment payment, EventDetail.Refund.Reason reason) {
        return new EventDetail.Refund(payment.id(), reason, payment.money().orElse(price), payment.metadata());
    }
}

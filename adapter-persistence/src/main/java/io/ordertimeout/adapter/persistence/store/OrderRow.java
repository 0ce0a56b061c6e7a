package io.ordertimeout.adapter.persistence.store;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.order.CancelReason;
import io.ordertimeout.domain.order.Note;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderState;
import io.ordertimeout.domain.value.Money;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row of the table {@code orders}. The schema's scripts explain the columns. */
public record OrderRow(
        String id,
        RowState state,
        long stateAt,
        int version,
        long createdAt,
        long expiresAt,
        @Nullable String remindBefore,
        Money price,
        String cancelReason,
        String firedBy,
        @Nullable String paymentId,
        int checkAttempts,
        @Nullable Long firstFailedAt,
        boolean checkLeased,
        @Nullable String refundedPayments,
        EndingColumns ending) {
    /** In the order of the components. */
    static final String COLUMNS =
            "id, state, state_at, version, created_at, expires_at, remind_before, amount, currency, "
                    + "cancel_reason, fired_by, payment_id, check_attempts, first_failed_at, check_leased, refunded_payments, "
                    + EndingColumns.COLUMNS;

    /** Stands for NULL in {@code cancel_reason} and {@code fired_by}, so that a timeout does not change the row's size. */
    public static final String NONE = "";

    public static OrderRow of(Order order) {
        OrderState state = order.state();
        OrderState.AwaitingCheck check = state instanceof OrderState.AwaitingCheck awaiting ? awaiting : null;
        CancelReason reason = order.cancelReason();
        FiredBy firedBy = order.firedBy();
        return new OrderRow(
                order.id(),
                rowStateOf(state),
                state.at().toEpochMilli(),
                order.version(),
                order.createdAt().toEpochMilli(),
                order.expiresAt().toEpochMilli(),
                ListColumns.ofReminders(order.reminders()),
                order.price(),
                reason == null ? NONE : reason.name(),
                firedBy == null ? NONE : firedBy.name(),
                state instanceof OrderState.Paid paid ? paid.paymentId() : null,
                check == null ? 0 : check.attempts(),
                check == null || check.firstFailedAt() == null
                        ? null
                        : check.firstFailedAt().toEpochMilli(),
                check != null && check.leased(),
                ListColumns.ofTexts(order.refunds()),
                EndingColumns.of(order));
    }

    public Order toOrder() {
        return new Order(
                id,
                version,
                Instant.ofEpochMilli(createdAt),
                Instant.ofEpochMilli(expiresAt),
                ListColumns.toReminders(remindBefore),
                price,
                toState(),
                ListColumns.toTexts(refundedPayments));
    }

    private static RowState rowStateOf(OrderState state) {
        if (state instanceof OrderState.Cancelled cancelled) {
            return RowState.of(cancelled.reason());
        }
        if (state instanceof OrderState.Paid) {
            return RowState.PAID;
        }
        if (state instanceof OrderState.AwaitingCheck check) {
            return check.attempts() == 0 ? RowState.AWAITING_CHECK : RowState.AWAITING_RECHECK;
        }
        return state instanceof OrderState.AwaitingReminder ? RowState.AWAITING_REMINDER : RowState.AWAITING_DEADLINE;
    }

    private OrderState toState() {
        Instant at = Instant.ofEpochMilli(stateAt);
        return switch (state) {
            case AWAITING_DEADLINE -> new OrderState.AwaitingDeadline(at);
            case AWAITING_REMINDER -> new OrderState.AwaitingReminder(at);
            case AWAITING_CHECK, AWAITING_RECHECK ->
                new OrderState.AwaitingCheck(
                        at,
                        new FiredBy(firedBy),
                        checkAttempts,
                        firstFailedAt == null ? null : Instant.ofEpochMilli(firstFailedAt),
                        checkLeased);
            case PAID -> ending.toPaid(at, requireNonNull(paymentId));
            case CANCELLED, CANCEL_REQUESTED, CANCEL_UNVERIFIED ->
                new OrderState.Cancelled(
                        at,
                        CancelReason.valueOf(cancelReason),
                        firedBy.equals(NONE) ? null : new FiredBy(firedBy),
                        Note.of(ending.note()));
            case PENDING, FIRED -> throw new IllegalStateException(state + " is no state of an order");
        };
    }
}

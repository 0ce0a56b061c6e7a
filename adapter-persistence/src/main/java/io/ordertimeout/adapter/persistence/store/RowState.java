package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.order.CancelReason;
import io.ordertimeout.domain.order.OrderStatus;
import java.util.List;

/**
 * The {@code state} column of orders and timers, stored by name. It is indexed together with {@code state_at}: the next
 * alarm of an open row, or when a finished one closed. That one index serves backends, lists, counts and retention, so
 * closing a row moves a single index entry.
 */
public enum RowState {
    AWAITING_DEADLINE,
    AWAITING_REMINDER,
    AWAITING_CHECK,
    AWAITING_RECHECK,
    PAID,
    /** Of a timer, or of an order that timed out. The other reasons have states of their own, so each is listed by the index. */
    CANCELLED,
    CANCEL_REQUESTED,
    CANCEL_UNVERIFIED,
    /** Of a timer. */
    PENDING,
    FIRED;

    static RowState of(AlarmKind kind) {
        return switch (kind) {
            case DEADLINE -> AWAITING_DEADLINE;
            case REMINDER -> AWAITING_REMINDER;
            case PAYMENT_CHECK -> AWAITING_CHECK;
            case PAYMENT_RECHECK -> AWAITING_RECHECK;
            case TIMER -> PENDING;
        };
    }

    public static List<RowState> of(OrderStatus status) {
        return switch (status) {
            case PENDING -> List.of(AWAITING_DEADLINE, AWAITING_REMINDER, AWAITING_CHECK, AWAITING_RECHECK);
            case PAID -> List.of(PAID);
            case CANCELLED -> List.of(CANCELLED, CANCEL_REQUESTED, CANCEL_UNVERIFIED);
        };
    }

    public static RowState of(CancelReason reason) {
        return switch (reason) {
            case TIMEOUT -> CANCELLED;
            case REQUESTED -> CANCEL_REQUESTED;
            case UNVERIFIED -> CANCEL_UNVERIFIED;
        };
    }
}

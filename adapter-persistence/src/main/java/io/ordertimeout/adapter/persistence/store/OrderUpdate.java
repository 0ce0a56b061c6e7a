package io.ordertimeout.adapter.persistence.store;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderState;
import io.ordertimeout.domain.value.Money;
import org.jspecify.annotations.Nullable;

/**
 * The values that a change sets in an order's row. Nothing in it names the row, so the orders of a burst have equal
 * updates and share one statement. The components after {@code endBatch} are null or unstated where the column stays as it is, and {@code endBatch} is 0 there.
 */
record OrderUpdate(
        RowState state,
        long stateAt,
        int versionStep,
        String cancelReason,
        String firedBy,
        int checkAttempts,
        @Nullable Long firstFailedAt,
        boolean checkLeased,
        boolean changesCheck,
        long endBatch,
        Money price,
        @Nullable Long expiresAt,
        @Nullable String refundedPayments,
        EndingColumns ending) {
    static OrderUpdate of(Change<Order> change, long endBatch) {
        Order before = requireNonNull(change.before());
        Order after = change.after();
        OrderRow row = OrderRow.of(after);

        return new OrderUpdate(
                row.state(),
                row.stateAt(),
                after.version() - before.version(),
                row.cancelReason(),
                row.firedBy(),
                row.checkAttempts(),
                row.firstFailedAt(),
                row.checkLeased(),
                before.state() instanceof OrderState.AwaitingCheck || after.state() instanceof OrderState.AwaitingCheck,
                endBatch,
                after.price().equals(before.price()) ? Money.UNSTATED : after.price(),
                after.expiresAt().equals(before.expiresAt()) ? null : row.expiresAt(),
                after.refunds().equals(before.refunds()) ? null : row.refundedPayments(),
                row.ending());
    }

    boolean changesOnlyState() {
        return !changesCheck
                && price.equals(Money.UNSTATED)
                && expiresAt == null
                && refundedPayments == null
                && ending.equals(EndingColumns.NONE);
    }
}

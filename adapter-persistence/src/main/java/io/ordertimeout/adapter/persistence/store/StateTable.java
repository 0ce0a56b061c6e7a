package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.domain.alarm.AlarmKey;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.order.OrderStatus;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The two tables whose rows have a {@link RowState}. */
enum StateTable {
    ORDERS(AlarmKey.Owner.ORDER, "created_at, expires_at", "0, 0"),
    TIMERS(AlarmKey.Owner.TIMER, "fire_at", "0");

    final AlarmKey.Owner owner;

    /** The columns without a default, besides the id and the state's, and a zero for each. */
    final String requiredColumns;

    final String zeros;

    StateTable(AlarmKey.Owner owner, String requiredColumns, String zeros) {
        this.owner = owner;
        this.requiredColumns = requiredColumns;
        this.zeros = zeros;
    }

    static StateTable of(AlarmKind kind) {
        return kind == AlarmKind.TIMER ? TIMERS : ORDERS;
    }

    /** Its name, less the prefix. */
    String tableName() {
        return name().toLowerCase(Locale.ROOT);
    }

    Set<RowState> openStates() {
        return this == ORDERS ? EnumSet.copyOf(RowState.of(OrderStatus.PENDING)) : EnumSet.of(RowState.PENDING);
    }

    List<RowState> closedStates() {
        return this == ORDERS
                ? List.of(RowState.PAID, RowState.CANCELLED, RowState.CANCEL_REQUESTED, RowState.CANCEL_UNVERIFIED)
                : List.of(RowState.FIRED, RowState.CANCELLED);
    }
}

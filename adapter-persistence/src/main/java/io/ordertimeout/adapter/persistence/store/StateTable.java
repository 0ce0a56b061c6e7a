package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.domain.alarm.AlarmKey;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.order.OrderStatus;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** The two tables whose rows have a {@link RowState}. */
enum StateTable {
    ORDERS(AlarmKey.Owner.ORDER, List.of("created_at", "expires_at")),
    TIMERS(AlarmKey.Owner.TIMER, List.of("fire_at"));

    final AlarmKey.Owner owner;

    /** The columns without a default, besides the id and the state's. Joined by commas, as are as many zeros. */
    final String requiredColumns;

    final String zeros;

    StateTable(AlarmKey.Owner owner, List<String> required) {
        this.owner = owner;
        this.requiredColumns = String.join(", ", required);
        this.zeros = String.join(", ", Collections.nCopies(required.size(), "0"));
    }

    static StateTable of(AlarmKind kind) {
        return kind == AlarmKind.TIMER ? TIMERS : ORDERS;
    }

    /** Its name, less the prefix. */
    String tableName() {
        return name().toLowerCase(Locale.ROOT);
    }

    List<RowState> openStates() {
        return this == ORDERS ? RowState.of(OrderStatus.PENDING) : List.of(RowState.PENDING);
    }

    List<RowState> closedStates() {
        return this == ORDERS
                ? List.of(RowState.PAID, RowState.CANCELLED, RowState.CANCEL_REQUESTED, RowState.CANCEL_UNVERIFIED)
                : List.of(RowState.FIRED, RowState.CANCELLED);
    }
}

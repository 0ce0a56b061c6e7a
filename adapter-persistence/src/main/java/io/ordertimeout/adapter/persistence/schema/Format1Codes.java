package io.ordertimeout.adapter.persistence.schema;

import io.ordertimeout.adapter.persistence.store.OrderRow;
import io.ordertimeout.adapter.persistence.store.RowState;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.timer.TimerStatus;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The numbers that format 1 stored in place of names. Each name's index is its number. */
final class Format1Codes {

    static final List<RowState> ORDER_STATES = List.of(
            RowState.AWAITING_DEADLINE,
            RowState.AWAITING_REMINDER,
            RowState.AWAITING_CHECK,
            RowState.PAID,
            RowState.CANCELLED);
    static final List<String> CANCEL_REASONS = List.of(OrderRow.NONE, "TIMEOUT", "REQUESTED", "UNVERIFIED");
    static final List<TimerStatus> TIMER_STATES =
            List.of(TimerStatus.PENDING, TimerStatus.FIRED, TimerStatus.CANCELLED);
    static final List<DeliveryStatus> DELIVERY_STATUSES =
            List.of(DeliveryStatus.PENDING, DeliveryStatus.RETRYING, DeliveryStatus.DEAD, DeliveryStatus.DELIVERED);
    static final List<EventType> EVENT_TYPES = List.of(
            EventType.ORDER_PAID,
            EventType.ORDER_CANCELLED,
            EventType.ORDER_RESCHEDULED,
            EventType.ORDER_REMINDER,
            EventType.ORDER_REFUND_REQUIRED,
            EventType.TIMER_FIRED);

    /** Format 1 allowed a NUL in a customer id or a payment id. Format 2 does not, so it becomes the symbol for one. */
    static final String NUL = "\0";

    static final String NUL_SYMBOL = "␀";

    private Format1Codes() {}

    /** An SQL expression for the name of the number in a column. */
    static String nameOf(String column, List<?> names) {
        return IntStream.range(0, names.size())
                .mapToObj(code -> " WHEN " + code + " THEN '" + names.get(code) + "'")
                .collect(Collectors.joining("", "CASE " + column, " END"));
    }

    static @Nullable String withoutNul(@Nullable String text) {
        return text == null ? null : text.replace(NUL, NUL_SYMBOL);
    }
}

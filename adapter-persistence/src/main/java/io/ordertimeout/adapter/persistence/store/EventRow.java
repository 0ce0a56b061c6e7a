package io.ordertimeout.adapter.persistence.store;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.domain.change.EventDetail;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.domain.timer.TimerStatus;
import io.ordertimeout.domain.value.JsonObject;
import io.ordertimeout.domain.value.Money;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A row of the table {@code events}: its header, and a snapshot of what can change in its order or timer. The schema's scripts explain the columns.
 *
 * @param state null for an ending that format 2 wrote, which has no snapshot
 */
public record EventRow(
        EventHeader header,
        @Nullable RowState state,
        @Nullable Long stateAt,
        @Nullable Long dueAt,
        @Nullable String firedBy,
        OrderColumns order,
        DetailColumns detail,
        @Nullable String payload,
        boolean detached,
        @Nullable String customerId,
        @Nullable String context) {
    /** In the order of the components. */
    static final String COLUMNS = EventHeader.COLUMNS + ", state, state_at, due_at, fired_by, "
            + "version, placed_at, remind_before, amount, currency, cancel_reason, payment_id, "
            + "reminder_before, previous_due_at, refund_payment_id, refund_reason, refund_amount, refund_currency, "
            + "payload, detached, customer_id, context";

    /** What only an order's event has. */
    record OrderColumns(
            @Nullable Integer version,
            @Nullable Long placedAt,
            @Nullable String remindBefore,
            Money price,
            @Nullable String cancelReason,
            @Nullable String paymentId) {
        static final OrderColumns NONE = new OrderColumns(null, null, null, Money.UNSTATED, null, null);
    }

    /** The terms of a <i>detached</i> event, whose order is gone. */
    public record OwnTerms(
            @Nullable String customerId, @Nullable String metadata) {}

    /** An order's event. */
    public static EventRow of(EventHeader header, EventDetail detail, OrderRow order, @Nullable OwnTerms terms) {
        String paymentMetadata =
                detail instanceof EventDetail.Refund refund ? JsonObject.textOf(refund.metadata()) : null;
        return new EventRow(
                header,
                order.state(),
                order.stateAt(),
                order.expiresAt(),
                order.firedBy(),
                new OrderColumns(
                        order.version(),
                        order.createdAt(),
                        order.remindBefore(),
                        order.price(),
                        order.cancelReason(),
                        order.paymentId()),
                DetailColumns.of(detail),
                terms == null ? paymentMetadata : terms.metadata(),
                terms != null,
                terms == null ? null : terms.customerId(),
                null);
    }

    /** A timer's event. It holds the payload, since the timer can be set anew. */
    public static EventRow of(EventHeader header, TimerRow timer) {
        return new EventRow(
                header,
                RowState.FIRED,
                timer.stateAt(),
                timer.fireAt(),
                timer.firedBy(),
                OrderColumns.NONE,
                DetailColumns.NONE,
                timer.payload(),
                false,
                null,
                timer.context());
    }

    /** Whether it needs its order's rows to be complete. */
    boolean needsOrder() {
        return state != RowState.FIRED && !detached;
    }

    /** Takes the order as it is now, which only a row that {@link #needsOrder} looks at. */
    Event toEvent(long position, @Nullable PlacedOrder current) {
        if (state == null) {
            return header.toEnding(position, requireNonNull(current));
        }
        Instant timestamp = Instant.ofEpochMilli(header.createdAt());
        EventDetail what = detail.toDetail(header, detached ? null : payload);
        if (state == RowState.FIRED) {
            TimerRow timer = new TimerRow(
                    header.subject(),
                    "",
                    TimerStatus.FIRED,
                    requireNonNull(stateAt),
                    requireNonNull(dueAt),
                    requireNonNull(firedBy),
                    payload,
                    context);
            return new Event.OfTimer(header.id(), position, timestamp, what, timer.toTimer());
        }
        PlacedOrder placed = detached
                ? new TermsRow(header.subject(), 0, null, null, order.price(), customerId, payload, null)
                        .with(snapshot(EndingColumns.NONE))
                : asOfThen(requireNonNull(current));
        return new Event.OfOrder(header.id(), position, timestamp, what, placed);
    }

    /** What an ending sets never changes, so a snapshot of an order that had ended takes it from the order's own row. */
    private PlacedOrder asOfThen(PlacedOrder current) {
        Instant refundedAt = current.order().refundedAt();
        boolean showsRequest = detail.refundReason() == EventDetail.Refund.Reason.REQUESTED
                || (refundedAt != null && refundedAt.toEpochMilli() < header.createdAt());
        return new PlacedOrder(snapshot(EndingColumns.of(current.order())).asInEvent(showsRequest), current.terms());
    }

    private Order snapshot(EndingColumns ending) {
        return new OrderRow(
                        header.subject(),
                        requireNonNull(state),
                        requireNonNull(stateAt),
                        requireNonNull(order.version()),
                        requireNonNull(order.placedAt()),
                        requireNonNull(dueAt),
                        order.remindBefore(),
                        order.price(),
                        requireNonNull(order.cancelReason()),
                        requireNonNull(firedBy),
                        order.paymentId(),
                        0,
                        null,
                        false,
                        null,
                        ending)
                .toOrder();
    }
}

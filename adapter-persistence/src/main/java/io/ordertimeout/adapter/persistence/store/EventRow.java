package io.ordertimeout.adapter.persistence.store;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.domain.change.EventDetail;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.timer.TimerStatus;
import io.ordertimeout.domain.value.JsonObject;
import io.ordertimeout.domain.value.Money;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A row of the table {@code events}: its header, and a snapshot of what can change in its order or timer. The schema's
 * scripts explain the columns.
 *
 * @param state null for an ending that format 2 wrote, which has no snapshot
 */
public record EventRow(
        long batchId,
        int seq,
        String id,
        String type,
        String subject,
        long createdAt,
        @Nullable RowState state,
        @Nullable Long stateAt,
        @Nullable Long dueAt,
        @Nullable String firedBy,
        @Nullable Integer version,
        @Nullable Long placedAt,
        @Nullable String remindBefore,
        @Nullable Long amount,
        @Nullable String currency,
        @Nullable String cancelReason,
        @Nullable String paymentId,
        @Nullable Long reminderBefore,
        @Nullable Long previousDueAt,
        @Nullable String refundPaymentId,
        EventDetail.Refund.@Nullable Reason refundReason,
        @Nullable Long refundAmount,
        @Nullable String refundCurrency,
        @Nullable String payload,
        boolean detached,
        @Nullable String customerId,
        @Nullable String context) {

    /** In the order of the components, on which {@link #read} relies. */
    static final String COLUMNS = EventHeader.COLUMNS + ", state, state_at, due_at, fired_by, "
            + "version, placed_at, remind_before, amount, currency, cancel_reason, payment_id, "
            + "reminder_before, previous_due_at, refund_payment_id, refund_reason, refund_amount, refund_currency, "
            + "payload, detached, customer_id, context";

    static EventRow read(Columns row) throws SQLException {
        return new EventRow(
                row.number(),
                row.integer(),
                row.text(),
                row.text(),
                row.text(),
                row.number(),
                row.constantOrNull(RowState.class),
                row.numberOrNull(),
                row.numberOrNull(),
                row.textOrNull(),
                row.integerOrNull(),
                row.numberOrNull(),
                row.textOrNull(),
                row.numberOrNull(),
                row.textOrNull(),
                row.textOrNull(),
                row.textOrNull(),
                row.numberOrNull(),
                row.numberOrNull(),
                row.textOrNull(),
                row.constantOrNull(EventDetail.Refund.Reason.class),
                row.numberOrNull(),
                row.textOrNull(),
                row.textOrNull(),
                row.flag(),
                row.textOrNull(),
                row.textOrNull());
    }

    /**
     * An order's event.
     *
     * @param ownTerms null, unless the event is detached: its order is gone, so it holds the terms itself
     */
    public static EventRow of(EventHeader header, EventDetail detail, OrderRow order, @Nullable TermsRow ownTerms) {
        EventDetail.Refund refund = detail instanceof EventDetail.Refund owed ? owed : null;
        return new EventRow(
                header.batchId(),
                header.seq(),
                header.id(),
                header.type(),
                header.subject(),
                header.createdAt(),
                order.state(),
                order.stateAt(),
                order.expiresAt(),
                order.firedBy(),
                order.version(),
                order.createdAt(),
                order.remindBefore(),
                order.amount(),
                order.currency(),
                order.cancelReason(),
                order.paymentId(),
                detail instanceof EventDetail.Reminder reminder
                        ? reminder.before().toMillis()
                        : null,
                detail instanceof EventDetail.Rescheduled moved
                        ? moved.previousDeadline().toEpochMilli()
                        : null,
                refund == null ? null : refund.paymentId(),
                refund == null ? null : refund.reason(),
                refund == null ? null : refund.money().amount(),
                refund == null ? null : refund.money().currency(),
                ownTerms == null ? metadataOf(refund) : ownTerms.metadata(),
                ownTerms != null,
                ownTerms == null ? null : ownTerms.customerId(),
                null);
    }

    /** A timer's event. It holds the payload, since the timer can be set anew. */
    public static EventRow of(EventHeader header, TimerRow timer) {
        return new EventRow(
                header.batchId(),
                header.seq(),
                header.id(),
                header.type(),
                header.subject(),
                header.createdAt(),
                RowState.FIRED,
                timer.stateAt(),
                timer.fireAt(),
                timer.firedBy(),
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                timer.payload(),
                false,
                null,
                timer.context());
    }

    EventHeader header() {
        return new EventHeader(batchId, seq, id, type, subject, createdAt);
    }

    /** Whether it needs its order's rows to be complete. */
    boolean needsOrder() {
        return state != RowState.FIRED && !detached;
    }

    /** Takes the order as it is now, which only a row that {@link #needsOrder} looks at. */
    Event toEvent(long position, @Nullable PlacedOrder current) {
        if (state == null) {
            return header().toEnding(position, requireNonNull(current));
        }
        Instant timestamp = Instant.ofEpochMilli(createdAt);
        if (state == RowState.FIRED) {
            TimerRow timer = new TimerRow(
                    subject,
                    TimerId.ofPath(subject).kind(),
                    TimerStatus.FIRED,
                    requireNonNull(stateAt),
                    requireNonNull(dueAt),
                    requireNonNull(firedBy),
                    payload,
                    context);
            return new Event.OfTimer(id, position, timestamp, detail(), timer.toTimer());
        }
        PlacedOrder order = detached
                ? new TermsRow(
                                subject,
                                requireNonNull(placedAt),
                                null,
                                null,
                                amount,
                                currency,
                                customerId,
                                payload,
                                null)
                        .with(snapshot(EndingColumns.NONE))
                : asOfThen(requireNonNull(current));
        return new Event.OfOrder(id, position, timestamp, detail(), order);
    }

    /** What an ending sets never changes, so a snapshot of an order that had ended takes it from the order's own row. */
    private PlacedOrder asOfThen(PlacedOrder current) {
        Instant refundedAt = current.order().refundedAt();
        boolean showsRequest = refundReason == EventDetail.Refund.Reason.REQUESTED
                || (refundedAt != null && refundedAt.toEpochMilli() < createdAt);
        return new PlacedOrder(snapshot(EndingColumns.of(current.order())).asInEvent(showsRequest), current.terms());
    }

    private static @Nullable String metadataOf(EventDetail.@Nullable Refund refund) {
        return refund == null || refund.metadata() == null
                ? null
                : refund.metadata().text();
    }

    private Order snapshot(EndingColumns ending) {
        return new OrderRow(
                        subject,
                        requireNonNull(state),
                        requireNonNull(stateAt),
                        requireNonNull(version),
                        requireNonNull(placedAt),
                        requireNonNull(dueAt),
                        remindBefore,
                        amount,
                        currency,
                        requireNonNull(cancelReason),
                        requireNonNull(firedBy),
                        paymentId,
                        0,
                        null,
                        false,
                        null,
                        ending)
                .toOrder();
    }

    private EventDetail detail() {
        if (refundPaymentId != null) {
            return new EventDetail.Refund(
                    refundPaymentId,
                    requireNonNull(refundReason),
                    new Money(refundAmount, refundCurrency),
                    detached || payload == null ? null : new JsonObject(payload));
        }
        if (previousDueAt != null) {
            return new EventDetail.Rescheduled(Instant.ofEpochMilli(previousDueAt));
        }
        return reminderBefore == null
                ? new EventDetail.Plain(EventType.parse("type", type))
                : new EventDetail.Reminder(Duration.ofMillis(reminderBefore));
    }
}

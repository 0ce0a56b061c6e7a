package io.ordertimeout.adapter.persistence.schema;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import io.ordertimeout.adapter.persistence.store.EndingColumns;
import io.ordertimeout.adapter.persistence.store.OrderRow;
import io.ordertimeout.adapter.persistence.store.TimerRow;
import io.ordertimeout.domain.change.EventDetail;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.value.Money;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** An event as format 1 stored it: a JSON array of these components, inside the compressed body of a journal entry. */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
record JournalEvent(
        int type,
        @Nullable StoredOrder order,
        @Nullable StoredTimer timer,
        @Nullable Long reminderBefore,
        @Nullable String refundedPayment,
        EventDetail.Refund.@Nullable Reason refundReason) {
    private static final ObjectReader BODY = new ObjectMapper().readerForListOf(JournalEvent.class);

    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record StoredOrder(
            String id,
            int stage,
            long stageAt,
            int version,
            long createdAt,
            long expiresAt,
            @Nullable String remindBefore,
            int cancelReason,
            String firedBy,
            @Nullable String paymentId,
            int asks,
            @Nullable Long firstFailedAt,
            @Nullable String refunds,
            long lastEntry) {
        OrderRow toRow(Money price) {
            return new OrderRow(
                    id,
                    Format1Codes.ORDER_STATES.get(stage),
                    stageAt,
                    version,
                    createdAt,
                    expiresAt,
                    remindBefore,
                    price,
                    Format1Codes.CANCEL_REASONS.get(cancelReason),
                    firedBy,
                    Format1Codes.withoutNul(paymentId),
                    asks,
                    firstFailedAt,
                    false,
                    refunds,
                    EndingColumns.NONE);
        }
    }

    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record StoredTimer(
            String id,
            int stage,
            long stageAt,
            long fireAt,
            String firedBy,
            @Nullable String payload) {
        TimerRow toRow() {
            return new TimerRow(
                    id,
                    TimerId.ofPath(id).kind(),
                    Format1Codes.TIMER_STATES.get(stage),
                    stageAt,
                    fireAt,
                    firedBy,
                    payload,
                    null);
        }
    }

    static List<JournalEvent> unpack(byte[] body) throws IOException {
        return BODY.readValue(new InflaterInputStream(new ByteArrayInputStream(body)));
    }

    EventType eventType() {
        return Format1Codes.EVENT_TYPES.get(type);
    }

    /** Format 1 knew no amount of a payment, so a refund is for the order's. */
    EventDetail detail(Money price) {
        String payment = Format1Codes.withoutNul(refundedPayment);
        if (payment != null) {
            return new EventDetail.Refund(payment, requireNonNull(refundReason), price, null);
        }
        return reminderBefore == null
                ? new EventDetail.Plain(eventType())
                : new EventDetail.Reminder(Duration.ofMillis(reminderBefore));
    }

    String subject() {
        return order == null ? requireNonNull(timer).id() : order.id();
    }

    @Nullable
    String timerKind() {
        return timer == null ? null : TimerId.ofPath(timer.id()).kind();
    }

    boolean fitsInBatchWith(JournalEvent other) {
        return type == other.type && Objects.equals(timerKind(), other.timerKind());
    }
}

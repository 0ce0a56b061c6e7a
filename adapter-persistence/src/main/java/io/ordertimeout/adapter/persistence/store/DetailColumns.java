package io.ordertimeout.adapter.persistence.store;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.domain.change.EventDetail;
import io.ordertimeout.domain.value.JsonObject;
import io.ordertimeout.domain.value.Money;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The columns of {@code events} that say what happened, beyond the type. */
record DetailColumns(
        @Nullable Long reminderBefore,
        @Nullable Long previousDueAt,
        @Nullable String refundPaymentId,
        EventDetail.Refund.@Nullable Reason refundReason,
        Money refund) {
    static final DetailColumns NONE = new DetailColumns(null, null, null, null, Money.UNSTATED);

    static DetailColumns of(EventDetail detail) {
        if (detail instanceof EventDetail.Refund owed) {
            return new DetailColumns(null, null, owed.paymentId(), owed.reason(), owed.money());
        }
        if (detail instanceof EventDetail.Rescheduled moved) {
            return new DetailColumns(null, moved.previousDeadline().toEpochMilli(), null, null, Money.UNSTATED);
        }
        return detail instanceof EventDetail.Reminder reminder
                ? new DetailColumns(reminder.before().toMillis(), null, null, null, Money.UNSTATED)
                : NONE;
    }

    EventDetail toDetail(EventHeader header, @Nullable String paymentMetadata) {
        if (refundPaymentId != null) {
            return new EventDetail.Refund(
                    refundPaymentId, requireNonNull(refundReason), refund, JsonObject.orNull(paymentMetadata));
        }
        if (previousDueAt != null) {
            return new EventDetail.Rescheduled(Instant.ofEpochMilli(previousDueAt));
        }
        return reminderBefore == null
                ? header.plainDetail()
                : new EventDetail.Reminder(Duration.ofMillis(reminderBefore));
    }
}

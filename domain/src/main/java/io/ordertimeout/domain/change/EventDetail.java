package io.ordertimeout.domain.change;

import io.ordertimeout.domain.value.JsonObject;
import io.ordertimeout.domain.value.Money;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What happened to an order or a timer. Together with the row as of then, it makes an event. */
public sealed interface EventDetail {
    EventType type();

    /** An event that needs no more than the row's new state. */
    record Plain(EventType type) implements EventDetail {}

    /** Says which of an order's reminders this is: the one set {@code before} its deadline. */
    record Reminder(Duration before) implements EventDetail {
        @Override
        public EventType type() {
            return EventType.ORDER_REMINDER;
        }
    }

    /** A deadline has moved. An event that 1.0 wrote does not say from where, and is {@link Plain}. */
    record Rescheduled(Instant previousDeadline) implements EventDetail {
        @Override
        public EventType type() {
            return EventType.ORDER_RESCHEDULED;
        }
    }

    /** A payment to refund, with its metadata, and the money to give back: as it was reported, else the order's. */
    record Refund(
            String paymentId,
            Reason reason,
            Money money,
            @Nullable JsonObject metadata) implements EventDetail {
        public enum Reason {
            ORDER_CANCELLED,
            DUPLICATE_PAYMENT,
            AMOUNT_MISMATCH,
            /** The payment paid the order, which the shop cannot fulfil. */
            REQUESTED
        }

        @Override
        public EventType type() {
            return EventType.ORDER_REFUND_REQUIRED;
        }
    }
}

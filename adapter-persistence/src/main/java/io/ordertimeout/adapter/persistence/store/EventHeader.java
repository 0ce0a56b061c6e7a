package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.domain.change.EventDetail;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.order.PlacedOrder;
import java.time.Instant;

/** The columns that every event has. For an event that says that an order was paid or cancelled, they are all of it. */
public record EventHeader(long batchId, int seq, String id, String type, String subject, long createdAt) {
    static final String COLUMNS = "batch_id, seq, id, type, subject, created_at";

    long key() {
        return EventBatch.keyOf(batchId, seq);
    }

    EventDetail plainDetail() {
        return new EventDetail.Plain(EventType.parse("type", type));
    }

    Event toSubjectEvent(long position) {
        return new Event.OfSubject(id, position, Instant.ofEpochMilli(createdAt), plainDetail(), subject);
    }

    /** For an ending, which the order's own row still shows as of then. */
    Event toEnding(long position, PlacedOrder current) {
        return new Event.OfOrder(
                id,
                position,
                Instant.ofEpochMilli(createdAt),
                plainDetail(),
                new PlacedOrder(current.order().asInEvent(false), current.terms()));
    }
}

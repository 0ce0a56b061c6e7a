package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.domain.change.EventDetail;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.Event;
import java.sql.SQLException;
import java.time.Instant;

/** The columns that every event has. For an event that says that an order was paid or cancelled, they are all of it. */
public record EventHeader(long batchId, int seq, String id, String type, String subject, long createdAt) {

    static final String COLUMNS = "batch_id, seq, id, type, subject, created_at";

    static EventHeader read(Columns row) throws SQLException {
        return new EventHeader(row.number(), row.integer(), row.text(), row.text(), row.text(), row.number());
    }

    Event toEvent(EventBatch batch) {
        return new Event.OfOrderId(
                id,
                batch.positionOf(seq),
                Instant.ofEpochMilli(createdAt),
                new EventDetail.Plain(EventType.parse("type", type)),
                subject);
    }
}

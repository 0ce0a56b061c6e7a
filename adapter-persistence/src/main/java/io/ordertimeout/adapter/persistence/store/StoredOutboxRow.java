package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryId;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.delivery.OutboxRow;
import java.sql.SQLException;
import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A row of the table {@code outbox}. The schema's scripts explain the columns. */
record StoredOutboxRow(
        String receiver,
        long eventKey,
        int eventCount,
        long version,
        long dueAt,
        DeliveryStatus status,
        int attempts,
        int unfinishedTries,
        boolean addedLater,
        @Nullable String lastError) {
    /** In the order of the components, on which {@link #read} relies. */
    static final String COLUMNS =
            "receiver, event_key, event_count, version, due_at, status, attempts, unfinished_tries, added_later, last_error";

    static final long DEAD = -1;

    static StoredOutboxRow read(Columns row) throws SQLException {
        return new StoredOutboxRow(
                row.text(),
                row.number(),
                row.integer(),
                row.number(),
                row.number(),
                DeliveryStatus.valueOf(row.text()),
                row.integer(),
                row.integer(),
                row.flag(),
                row.textOrNull());
    }

    /** Positive, with room to count up. A row from before a restore from backup has another than the one that takes its key. */
    static long newVersion() {
        return ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE / 2);
    }

    /** For an event whose batch does not name the receiver, or that is sent again. */
    static StoredOutboxRow addedLater(String receiver, long eventKey, DeliveryStatus status, long dueAt) {
        return new StoredOutboxRow(receiver, eventKey, 1, newVersion(), dueAt, status, 0, 0, true, null);
    }

    boolean needsRecord() {
        return addedLater || status != DeliveryStatus.PENDING;
    }

    /** A row of its own for some of its events. */
    StoredOutboxRow part(int offset, int count) {
        return new StoredOutboxRow(
                receiver,
                eventKey + offset,
                count,
                newVersion(),
                dueAt,
                status,
                attempts,
                unfinishedTries,
                addedLater,
                lastError);
    }

    /** As {@link OutboxMapper#claim} leaves it. */
    StoredOutboxRow claimed(long leaseEnd, int tries) {
        return new StoredOutboxRow(
                receiver,
                eventKey,
                eventCount,
                version + 1,
                leaseEnd,
                status,
                attempts,
                unfinishedTries + tries,
                addedLater,
                lastError);
    }

    OutboxRow toRow() {
        return new OutboxRow(
                receiver,
                eventKey,
                eventCount,
                version,
                status,
                attempts,
                unfinishedTries,
                dueAt == DEAD ? null : Instant.ofEpochMilli(dueAt),
                lastError);
    }

    Delivery toDelivery(long position, String eventId) {
        return new Delivery(new DeliveryId(position, receiver), eventId, status, attempts, toRow().dueAt(), lastError);
    }
}

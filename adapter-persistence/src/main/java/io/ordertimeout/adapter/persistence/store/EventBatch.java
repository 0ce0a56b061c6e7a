package io.ordertimeout.adapter.persistence.store;

import java.util.stream.LongStream;

/**
 * A row of the table {@code event_batches}: events of one type that were committed together. They have consecutive
 * positions in the feed.
 *
 * @param lastPosition {@link #UNNUMBERED} until the batch is numbered
 */
record EventBatch(long id, long lastPosition, int eventCount, long createdAt) {

    static final String COLUMNS = "id, last_position, event_count, created_at";
    static final long UNNUMBERED = 0;

    long firstPosition() {
        return lastPosition - eventCount + 1;
    }

    LongStream positions() {
        return LongStream.rangeClosed(firstPosition(), lastPosition);
    }

    /** The position of its event with this sequence number, or 0 while it has none. */
    long positionOf(int seq) {
        return lastPosition == UNNUMBERED ? 0 : firstPosition() + seq;
    }

    int seqOf(long position) {
        return Math.toIntExact(position - firstPosition());
    }
}

package io.ordertimeout.adapter.persistence.store;

import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/**
 * A row of the table {@code event_batches}: events of one type that were committed together. An event is known by its <i>key</i> from
 * the start, and by its position in the feed once its batch is numbered. Both are consecutive within a batch.
 *
 * @param lastPosition {@link #UNNUMBERED} until the batch is numbered
 * @param nonce null unless its events are endings that have no rows
 * @param receivers the codes of those that got outbox rows with it, or handled it inline, joined by commas
 */
record EventBatch(
        long id,
        long lastPosition,
        String type,
        int eventCount,
        long createdAt,
        @Nullable Long nonce,
        @Nullable String receivers) {
    static final String COLUMNS = "id, last_position, type, event_count, created_at, nonce, receivers";
    static final long UNNUMBERED = 0;

    /** More than a batch has events. */
    private static final int KEYS_PER_BATCH = 1_000;

    static long keyOf(long batchId, int seq) {
        return batchId * KEYS_PER_BATCH + seq;
    }

    static long lastKeyOf(long batchId) {
        return keyOf(batchId, KEYS_PER_BATCH - 1);
    }

    static long idOfKey(long key) {
        return key / KEYS_PER_BATCH;
    }

    static int seqOfKey(long key) {
        return (int) (key % KEYS_PER_BATCH);
    }

    /** The nonce is random, since a batch's id would repeat after a restore from backup. */
    static String eventId(long nonce, long batchId, int seq) {
        return "evt_" + nonce + "_" + batchId + "_" + seq;
    }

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

    long keyAt(long position) {
        return keyOf(id, seqOf(position));
    }

    boolean isFor(ReceiverMapper.Row receiver) {
        Set<String> codes = StringUtils.commaDelimitedListToSet(receivers);
        return codes.contains(receiver.code()) || codes.contains(ReceiverCodes.ofInline(receiver.name()));
    }
}

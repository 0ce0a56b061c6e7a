package io.ordertimeout.application.delivery;

import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An event that a receiver has yet to get. For a receiver that takes lists it may be a <i>range</i> of events from one commit, so
 * that a burst writes one row for hundreds. A range that fails is split into a row for each event.
 *
 * @param eventKey the store's key of its first event. The others follow without a gap
 * @param version changes whenever the row is claimed or replayed, so that whoever held it before can no longer change it. No two rows share one
 * @param attempts those that have failed since it was written, or last replayed
 * @param unfinishedTries how often in a row it was claimed for a handler, with no result saved. That is what a JVM which dies leaves behind
 * @param dueAt the next attempt, or the end of a lease. {@link #NEVER} once it is dead
 * @param addedLater whether it was not written with its event, but by a replay or an upgrade
 */
public record OutboxRow(
        String receiver,
        long eventKey,
        int eventCount,
        long version,
        DeliveryStatus status,
        int attempts,
        int unfinishedTries,
        Instant dueAt,
        @Nullable String lastError,
        boolean addedLater) {
    public static final Instant NEVER = Instant.ofEpochMilli(-1);

    private static final int LONGEST_ERROR = 1_000;

    /** More than one, so that what a killed instance held goes on at full speed. */
    private static final int INNOCENT_TRIES = 2;

    /** A row of new events. */
    public static OutboxRow of(String receiver, long eventKey, int eventCount, Instant dueAt) {
        return new OutboxRow(
                receiver, eventKey, eventCount, newVersion(), DeliveryStatus.PENDING, 0, 0, dueAt, null, false);
    }

    /** For an event that was not written for the receiver, or that is sent again. */
    public static OutboxRow addedLater(String receiver, long eventKey, DeliveryStatus status, Instant dueAt) {
        return new OutboxRow(receiver, eventKey, 1, newVersion(), status, 0, 0, dueAt, null, true);
    }

    /** Positive, with room to count up. A row from before a restore from backup has another than the one that takes its key. */
    public static long newVersion() {
        return ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE / 2);
    }

    public Stream<Long> eventKeys() {
        return LongStream.range(eventKey, eventKey + eventCount).boxed();
    }

    /** Whether its success must be recorded, since it would not look like a first try. */
    public boolean needsRecord() {
        return addedLater || status != DeliveryStatus.PENDING;
    }

    /** Whether its next claim makes it a {@link #isSuspect suspect}. */
    public boolean becomesSuspect() {
        return unfinishedTries >= INNOCENT_TRIES;
    }

    /** Whether the JVM died in so many tries that the claimed row must run alone, to show whether it is to blame. */
    public boolean isSuspect() {
        return unfinishedTries > INNOCENT_TRIES;
    }

    /** Whether the JVM died again when the claimed row ran alone. */
    boolean hasEndedTheJvm() {
        return unfinishedTries > INNOCENT_TRIES + 1;
    }

    /** Spends an attempt. With no time to retry at, the delivery is dead. One that has ended the JVM stays a suspect. */
    public OutboxRow failed(String error, @Nullable Instant retryAt) {
        return new OutboxRow(
                receiver,
                eventKey,
                eventCount,
                version,
                retryAt == null ? DeliveryStatus.DEAD : DeliveryStatus.RETRYING,
                attempts + 1,
                hasEndedTheJvm() ? INNOCENT_TRIES : 0,
                retryAt == null ? NEVER : retryAt,
                error.substring(0, Math.min(error.length(), LONGEST_ERROR)),
                addedLater);
    }

    public OutboxRow claimed(Instant leaseEnd, int tries) {
        return with(version + 1, unfinishedTries + tries, leaseEnd);
    }

    public OutboxRow leasedUntil(Instant end) {
        return with(version, unfinishedTries, end);
    }

    /** Due again with no attempt spent, since it was not tried. */
    public OutboxRow givenBack(Instant due) {
        return with(version, Math.max(0, unfinishedTries - 1), due);
    }

    /** A row of its own for some of its events. */
    public OutboxRow part(int offset, int count) {
        return new OutboxRow(
                receiver,
                eventKey + offset,
                count,
                newVersion(),
                status,
                attempts,
                unfinishedTries,
                dueAt,
                lastError,
                addedLater);
    }

    /** For one of its events. */
    public Delivery toDelivery(long position, String eventId) {
        return new Delivery(
                new DeliveryId(position, receiver),
                eventId,
                status,
                attempts,
                dueAt.equals(NEVER) ? null : dueAt,
                lastError);
    }

    private OutboxRow with(long newVersion, int tries, Instant due) {
        return new OutboxRow(
                receiver, eventKey, eventCount, newVersion, status, attempts, tries, due, lastError, addedLater);
    }
}

package io.ordertimeout.application.delivery;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An event that a receiver has yet to get. For a receiver that takes lists it may be a <i>range</i> of events from one commit, so
 * that a burst writes one row for hundreds. A range that fails is split into a row for each event.
 *
 * @param eventKey the store's key of its first event. The others follow without a gap
 * @param version changes whenever the row is claimed or replayed, so that whoever held it before can no longer change it. No two rows share one
 * @param attempts those that have failed since it was written, or last replayed
 * @param unfinishedTries how often in a row it was claimed for a handler, with no result saved. That is what a JVM which dies leaves behind
 * @param dueAt the next attempt, or the end of a lease. Null once it is dead
 */
public record OutboxRow(
        String receiver,
        long eventKey,
        int eventCount,
        long version,
        DeliveryStatus status,
        int attempts,
        int unfinishedTries,
        @Nullable Instant dueAt,
        @Nullable String lastError) {
    private static final int LONGEST_ERROR = 1_000;

    /** More than one, so that what a killed instance held goes on at full speed. */
    private static final int INNOCENT_TRIES = 2;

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
                retryAt,
                error.substring(0, Math.min(error.length(), LONGEST_ERROR)));
    }

    public OutboxRow leasedUntil(Instant end) {
        return new OutboxRow(
                receiver, eventKey, eventCount, version, status, attempts, unfinishedTries, end, lastError);
    }

    /** Due again with no attempt spent, since it was not tried. */
    public OutboxRow givenBack(Instant now) {
        return new OutboxRow(
                receiver,
                eventKey,
                eventCount,
                version,
                status,
                attempts,
                Math.max(0, unfinishedTries - 1),
                now,
                lastError);
    }
}

package io.ordertimeout.application.delivery;

import io.ordertimeout.domain.event.Event;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One event on its way to one receiver. For a receiver that takes lists it may be a <i>range</i> of consecutive events,
 * so that a burst writes one row for hundreds. A range is only ever pending or delivered: if its first attempt does not
 * succeed, it is split into single events.
 *
 * @param id with {@code eventId}, that of the first event
 * @param attempts those made since it was first taken, or last replayed
 * @param replays how often it was replayed, which tells an attempt from before a replay from one after it
 * @param nextAttemptAt null once it is delivered or dead
 */
public record Delivery(
        DeliveryId id,
        String eventId,
        int eventCount,
        DeliveryStatus status,
        int attempts,
        int replays,
        @Nullable Instant nextAttemptAt,
        @Nullable String lastError) {

    public static final int LONGEST_ERROR = 1_000;

    public static final int LONGEST_RANGE = 500;

    public static Delivery pending(String receiver, Event event, Instant at) {
        return pending(new DeliveryId(event.position(), receiver), event.id(), 1, at);
    }

    public static Delivery pending(DeliveryId id, String eventId, int eventCount, Instant at) {
        return new Delivery(id, eventId, eventCount, DeliveryStatus.PENDING, 0, 0, at, null);
    }

    /** Dead from the start, so that it is listed, and can be replayed once its event is repaired. */
    public static Delivery unreadable(DeliveryId id, String eventId, String error) {
        return new Delivery(id, eventId, 1, DeliveryStatus.PENDING, 0, 0, null, null).unreadable(error);
    }

    public Delivery unreadable(String error) {
        return failed("the event cannot be read: " + error, null);
    }

    public boolean isRange() {
        return eventCount > 1;
    }

    /** Its part for the event at this position, if it has one. */
    public Optional<Delivery> partFor(long position, String eventIdThere) {
        if (position < id.position() || position >= id.position() + eventCount) {
            return Optional.empty();
        }
        return Optional.of(new Delivery(
                new DeliveryId(position, id.receiver()),
                eventIdThere,
                1,
                status,
                attempts,
                replays,
                nextAttemptAt,
                lastError));
    }

    public Delivery succeeded() {
        return new Delivery(id, eventId, eventCount, DeliveryStatus.DELIVERED, attempts + 1, replays, null, lastError);
    }

    /** Spends an attempt. With no time to retry at, the delivery is dead. */
    public Delivery failed(String error, @Nullable Instant retryAt) {
        DeliveryStatus next = retryAt == null ? DeliveryStatus.DEAD : DeliveryStatus.RETRYING;
        return new Delivery(
                id,
                eventId,
                eventCount,
                next,
                attempts + 1,
                replays,
                retryAt,
                error.substring(0, Math.min(error.length(), LONGEST_ERROR)));
    }

    /** Moves the next attempt without spending one: to extend a lease, or to give it back. */
    public Delivery dueAt(Instant at) {
        return new Delivery(id, eventId, eventCount, status, attempts, replays, at, lastError);
    }
}

package io.ordertimeout.spring;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * What an operator needs: why order-timeout is unwell, and which deliveries have failed. A <i>delivery</i> is one event on its way to
 * one <i>receiver</i>, which is a group of handlers such as {@code shop:order.paid}, or a webhook of the jar.
 *
 * <p>The calls cover every application on the database, and need no workers in this one. They take no part in the caller's transaction:
 * each commits by itself, on another connection, and is safe to repeat after a {@code DataAccessException}.
 */
public interface OrderTimeoutOperations {

    /**
     * A health reason.
     *
     * @param code stable, such as {@code dead_deliveries}
     * @param arguments the names and figures in the message, such as {@code receiver}
     */
    record Issue(String code, String message, String cure, Map<String, String> arguments) {}

    /**
     * A delivery that waits for a retry, or has used them all up and is dead.
     *
     * @param nextAttemptAt null if it is dead
     * @param orderEvent null for a timer's event, and for one that cannot be read
     * @param timerEvent null for an order's event, and for one that cannot be read
     */
    record FailedDelivery(
            String id,
            String receiver,
            String eventId,
            boolean dead,
            int attempts,
            @Nullable String lastError,
            @Nullable Instant nextAttemptAt,
            @Nullable OrderEvent orderEvent,
            @Nullable TimerEvent timerEvent) {}

    /** Reads the health reasons afresh. Empty if all is well. A database that cannot be reached is a reason too. */
    List<Issue> issues();

    /**
     * The first failed deliveries, by receiver and then oldest first.
     *
     * @param limit from 1 to 1,000
     */
    List<FailedDelivery> failed(int limit);

    /**
     * Makes a delivery due now, with a fresh set of attempts.
     *
     * @return false if its handlers have already succeeded: they never run twice
     * @throws NoSuchElementException if the id is unknown, or the delivery was discarded
     * @throws IllegalStateException if no running instance has its receiver
     */
    boolean replay(String id);

    /** Replays the dead deliveries of each receiver that a running instance has, and returns how many. */
    long replayDead();

    /**
     * Sends a receiver the events from that time on that it wants today and never got, discarded ones included, and returns how many.
     *
     * @throws NoSuchElementException if the receiver is unknown
     * @throws IllegalStateException if no running instance has it
     */
    long replaySince(String receiver, Instant since);

    /**
     * Gives up a dead delivery. Only {@link #replaySince} can bring it back.
     *
     * @throws NoSuchElementException if no dead delivery has this id
     */
    void discard(String id);

    /**
     * Forgets a receiver that is gone for good, and deletes the deliveries that wait for it.
     *
     * @throws NoSuchElementException if the receiver is unknown
     * @throws IllegalStateException if a running instance has it
     */
    void forget(String receiver);
}

package io.ordertimeout.application.delivery;

import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.port.OutboundPort;
import io.ordertimeout.domain.value.Page;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The operator's side of receivers: what became of each delivery, and replaying or discarding it. */
@OutboundPort
public interface DeliveryStore {
    /** Deliveries by receiver, and then in feed order. */
    Page<Delivery> list(Set<DeliveryStatus> statuses, @Nullable DeliveryId after, int limit);

    List<Delivery> ofEvents(Collection<Long> positions);

    /** Makes a delivery due now, with a fresh set of attempts. Empty for an unknown id, or a discarded delivery. */
    Optional<Delivery> replay(DeliveryId id);

    /** Replays every dead delivery of a receiver, and says how many there were. */
    long replayDead(String receiver);

    /** Replays every delivery of a receiver that waits for a retry, and says how many there were. */
    long replayRetrying(String receiver);

    /**
     * Queues for the receiver each event since that time which passes the filter and never reached it, because it failed
     * or was filtered out, and says how many. An event whose first attempt is under way is left alone.
     */
    long replayMissed(String receiver, EventFilter filter, Instant since);

    /** Gives up a dead delivery for good, and says whether there was one. */
    boolean discardDead(DeliveryId id);

    /** The last event that the receiver has taken from the feed. */
    long position(String receiver);

    /** Deliveries that are neither delivered nor dead. A large count may be some seconds old. */
    long countOpen(String receiver);

    long countRetrying(String receiver);

    /** The error of the newest delivery that waits for a retry, and has failed since it was last replayed. */
    Optional<String> retryingError(String receiver);

    long countDead(String receiver);
}

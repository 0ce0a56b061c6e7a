package io.ordertimeout.application.delivery;

import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.port.OutboundPort;
import io.ordertimeout.domain.value.Page;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The operator's side of receivers: what became of each delivery, and replaying or discarding it. */
@OutboundPort
public interface DeliveryStore {
    /**
     * Counts of one receiver's deliveries.
     *
     * @param open those that are neither delivered nor dead, which includes the retrying ones
     */
    record Backlog(long open, long retrying, long dead) {
        public static final Backlog NONE = new Backlog(0, 0, 0);
    }

    /** Those that are retrying or dead, by receiver, and then in feed order. */
    Page<Delivery> list(Set<DeliveryStatus> statuses, @Nullable DeliveryId after, int limit);

    /** The event's delivery to each receiver that it was for, by name. */
    List<Delivery> of(Event event);

    /** Makes a delivery due now, with a fresh set of attempts. Empty for an unknown id, or a discarded delivery. */
    Optional<Delivery> replay(DeliveryId id);

    /** Replays every delivery of a receiver that is dead, or every one that is retrying, and says how many there were. */
    long replayAll(DeliveryStatus status, String receiver);

    /**
     * Queues for the receiver each event since that time which passes the filter and never reached it, because it failed
     * or was filtered out, and says how many. An event whose first attempt is under way is left alone.
     */
    long replayMissed(String receiver, EventFilter filter, Instant since);

    /** Gives up a dead delivery for good, and says whether there was one. */
    boolean discardDead(DeliveryId id);

    /** For each receiver that has open or dead deliveries. Large counts may be some seconds old. */
    Map<String, Backlog> backlogs();

    /** The error of the newest delivery that waits for a retry, and has failed since it was last replayed. */
    Optional<String> retryingError(String receiver);
}

package io.ordertimeout.application.feed;

import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.port.OutboundPort;
import io.ordertimeout.domain.timer.TimerId;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The events of all instances, in one order. */
@OutboundPort
public interface EventStore {
    /**
     * Gives committed events their positions, and returns the last position. Numbering after the commit is what keeps
     * a slow transaction from landing behind a reader.
     */
    long number();

    /**
     * Numbered events in order.
     *
     * @param after null to start at the oldest
     */
    FeedPage read(@Nullable FeedCursor after, EventFilter filter, int limit);

    /** An order's events, oldest first. Empty for an unknown order. */
    Optional<List<Event>> ofOrder(String orderId);

    /** The last so many firings of a timer, oldest first. */
    List<Event> ofTimer(TimerId id, int limit);

    /** Empty also for an event that 1.0 wrote, since its id does not lead to its row. */
    Optional<Event> find(String id);

    /** Leaves out those that are deleted, or cannot be read. */
    List<Event> at(Set<Long> positions);

    /** Notes that somebody reads the HTTP feed, and so counts as a receiver of all events until then. It outlives a restart. */
    void markReadUntil(Instant until);

    boolean isRead();
}

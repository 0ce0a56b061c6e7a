package io.ordertimeout.application.feed;

import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.port.OutboundPort;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * Which receivers the instances have, and which events each one wants. Instances differ during a rollout, and share one
 * cursor for each receiver. So a receiver wants an event if the instance that started last does, or any that runs.
 */
@OutboundPort
public interface ReceiverRegistry {
    /** Says that this instance has the receiver for as long as it runs. Call it at each start. */
    void subscribe(String receiver, EventFilter filter);

    /** The receivers that some running instance has, by name. A killed instance counts for some seconds more. */
    Map<String, EventFilter> active();

    /** Those that have a cursor, which each keeps after the last instance that had it has stopped. Webhooks come first, by name. */
    List<String> known();

    /** What each known receiver wants, whether or not an instance has it now. */
    Map<String, EventFilter> filters();

    /** Deletes its deliveries and its cursor. False if a running instance has it. */
    boolean forget(String receiver);

    /** The known receivers that no running instance has, and for which events wait, dead ones included. */
    List<String> absentWithWaitingEvents();

    /** Notes that somebody reads the HTTP feed, and so counts as a receiver of all events until then. It outlives a restart. */
    void markFeedReadUntil(Instant until);

    boolean isFeedRead();
}

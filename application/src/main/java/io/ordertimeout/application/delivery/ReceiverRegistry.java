package io.ordertimeout.application.delivery;

import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.port.OutboundPort;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Which receivers the instances have, and which events each one wants. Instances differ during a rollout, and share each receiver's
 * rows in the outbox. So a receiver wants an event if the instance that started last does, or any that runs.
 */
@OutboundPort
public interface ReceiverRegistry {
    /** Says that this instance has the receivers for as long as it runs, and {@link #register registers} them. Call it at each start. */
    void subscribe(Collection<Receiver> receivers);

    /**
     * Notes that the receivers are still configured, and adds those that are unknown. A new webhook gets the events from now on. New handlers
     * also get those since this instance opened the database, and so what their application did while it started.
     */
    void register(Collection<Receiver> receivers);

    /** After an upgrade, gives outbox rows to some of the events that lie beyond an earlier format's cursors. Says whether there may be more. */
    boolean takeOverSomeCursors();

    /** The receivers that some running instance has, by name. A killed instance counts for some seconds more. */
    Map<String, EventFilter> active();

    /** Those that are registered, which each stays after the last instance that had it has stopped. Webhooks come first, by name. */
    List<String> known();

    /** What each known receiver wants, whether or not an instance has it now. */
    Map<String, EventFilter> filters();

    /** Deletes it with its deliveries. False if a running instance has it. */
    boolean forget(String receiver);
}

package io.ordertimeout.application.delivery;

import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.port.OutboundPort;
import java.time.Instant;
import java.util.List;

/** The sending side of deliveries, shared by all instances. A leased delivery falls due again unless it is saved. */
@OutboundPort
public interface DeliveryQueue {
    /** A delivery with its events, which have the same context. */
    record Leased(Delivery delivery, List<Event> events) {
        public Leased(Delivery delivery, Event event) {
            this(delivery, List.of(event));
        }

        /** The first, which is the only one unless the delivery is a range. */
        public Event event() {
            return events.get(0);
        }
    }

    /**
     * What one call took from the feed.
     *
     * @param position how far the receiver has come
     */
    record Taken(List<Leased> leased, long position) {}

    /**
     * Which new events to take, and in what form.
     *
     * @param limit the most events
     * @param longestRange the most events in one delivery. No range spans a multiple of this many taken events, so they fill lists of that size exactly
     * @param needsOrders false for {@link Event.OfOrderId}s, where no timer is wanted
     */
    record Selection(EventFilter filter, int limit, int longestRange, boolean needsOrders) {}

    /**
     * Notes that a receiver is configured. The first time, a webhook's cursor starts at the end of the feed. That of handlers
     * starts where the feed ended when this instance opened the database, so they get what their application did while it started.
     */
    void register(String receiver);

    /**
     * Moves the receiver's cursor over the next events, and leases a delivery for each one that it wants: by the
     * selection's filter, or by the one in the {@link ReceiverRegistry}. */
    Taken takeNew(String receiver, Selection selection, Instant leaseEnd);

    /** Leases retries and replays that are due, and deliveries whose lease has run out. None is a range. */
    List<Leased> takeDue(String receiver, int limit, Instant leaseEnd);

    /** Gives each event of these leased ranges a delivery of its own, under the same lease. Returns those that it has split, which leaves out any that is done or locked. */
    List<Delivery> split(List<Delivery> ranges);

    /** Saves the new state of leased deliveries. One that was delivered meanwhile stays delivered, a failure does not undo a replay, and only a success waits for a lock. */
    void save(List<Delivery> deliveries);

    /**
     * Marks one receiver's deliveries as done, in the handler's transaction, which then holds their locks. False if one was
     * done already; the handler's transaction must then roll back.
     */
    boolean markDone(List<Delivery> deliveries);

    /** As the handler's transaction sees it. */
    boolean isDone(Delivery delivery);
}

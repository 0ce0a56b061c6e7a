package io.ordertimeout.application.delivery;

import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.port.OutboundPort;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The transactional outbox, shared by all instances. The transaction that writes an event also writes an {@link OutboxRow} for each
 * receiver that wants it, and a delivery deletes that row. A row that an instance holds is <i>leased</i>: it falls due again unless the
 * lease is renewed. Only the holder of a row's present version can change it.
 */
@OutboundPort
public interface Outbox {
    /** A row with its events, which have the same context. It is leased until its {@code dueAt}. */
    record Claim(OutboxRow row, List<Event> events) {
        /** The first, which is the only one unless the row is a range. */
        public Event event() {
            return events.get(0);
        }
    }

    /** Where among a receiver's due rows to begin. */
    enum Pick {
        OLDEST,
        NEWEST,
        RANDOM
    }

    /**
     * Which due rows to claim.
     *
     * @param calls how many calls they should fill
     * @param listSize the most events in one call, and so in one row. A longer range is cut
     * @param takesSuspect whether it may include one {@link OutboxRow#isSuspect suspect}
     * @param held the versions of the rows that the caller holds already, as after a lease that ran out during an outage
     */
    record Selection(Pick pick, int calls, int listSize, boolean takesSuspect, Set<Long> held) {}

    /**
     * From now on, the rows that this instance writes for these receivers are handed over, with an {@link Event.OfSubject} for each event.
     * That is after the commit, or in a transaction of the shop's at once, so that the listener must wait for that commit itself.
     *
     * @param hasRoom asked with a receiver's name before each insert. If it says yes, the rows are leased to this instance, and else due at once
     */
    void handOver(Collection<Receiver> receivers, Predicate<String> hasRoom, Consumer<List<Claim>> listener);

    /**
     * Runs a call whose events these receivers handle in the call's own transaction. They get no rows for them, and count as having
     * received them, whether or not they are registered. The listener is told each one's {@link Event.OfSubject}.
     */
    <R> R inline(Collection<Receiver> receivers, BiConsumer<Receiver, Event> listener, Supplier<R> call);

    /** Those of the receivers that have a due row. With a large backlog it may leave some out, until the others are no longer asked about. */
    Set<String> withDueRows(Collection<String> receivers);

    /** Leases due rows, passing over locked ones. For a handler it counts the try. A row whose event cannot be read is dead. */
    List<Claim> claimDue(Receiver receiver, Selection selection);

    /** Reads the whole events of rows that were handed over. It splits a range whose events differ in their context. */
    List<Claim> withWholeEvents(List<Claim> claims);

    /** Gives each event a row of its own, under the same lease. Leaves out a range that is no longer held. */
    List<Claim> split(List<Claim> claims);

    /** Saves a failure, or another due time. Returns the versions of the rows that are locked, as by a handler that runs, and so not saved. */
    Set<Long> save(List<OutboxRow> rows);

    /** Deletes the rows that a webhook has acknowledged. */
    void delete(List<Claim> claims);

    /**
     * In the handler's transaction: locks the rows, runs the handler, and deletes them. False, with nothing run, if one is no longer held.
     * The transaction must then roll back, as it must if this throws.
     */
    boolean deleteAfter(List<Claim> claims, Runnable handler);
}

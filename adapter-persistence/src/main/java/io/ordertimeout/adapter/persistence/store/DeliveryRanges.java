package io.ordertimeout.adapter.persistence.store;

import io.ordertimeout.adapter.persistence.dialect.Chunks;
import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryId;
import io.ordertimeout.application.delivery.DeliveryQueue.Leased;
import io.ordertimeout.domain.event.Event;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Makes and splits the rows that stand for several events. A range never leaves its batch of events, because retention
 * and a restore each take whole batches away, and the range must go with them.
 */
final class DeliveryRanges {
    private DeliveryRanges() {}

    /** Gives the slice's events the fewest deliveries that {@code DeliveryQueue.takeNew} allows. */
    static List<Leased> of(String receiver, EventReader.Slice slice, int longest, Instant leaseEnd) {
        List<Event> events = slice.events();
        List<Leased> leased = new ArrayList<>();
        int from = 0;
        for (int to = 1; to <= events.size(); to++) {
            if (to == events.size()
                    || to % longest == 0
                    || !belongTogether(events.get(to - 1), events.get(to), slice)) {
                Event first = events.get(from);
                leased.add(new Leased(
                        Delivery.pending(new DeliveryId(first.position(), receiver), first.id(), to - from, leaseEnd),
                        events.subList(from, to)));
                from = to;
            }
        }
        return leased;
    }

    /** Replaces a locked range with a row for each of its events. */
    static void split(DeliveryMapper deliveries, EventReader events, Delivery range) {
        List<DeliveryRow> parts = events.idsOfBatchAt(range.id().position()).entrySet().stream()
                .flatMap(event -> range.partFor(event.getKey(), event.getValue()).stream())
                .map(DeliveryRow::of)
                .toList();
        deliveries.delete(range.id().receiver(), List.of(range.id().position()));
        Chunks.of(parts, Chunks.MAX_SIZE).forEach(deliveries::insert);
    }

    private static boolean belongTogether(Event previous, Event next, EventReader.Slice slice) {
        return next.position() == previous.position() + 1
                && !slice.batchEnds().contains(previous.position())
                && Objects.equals(next.context(), previous.context());
    }
}

package io.ordertimeout.application.delivery;

import io.ordertimeout.domain.change.EventDetail;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.change.StoreUnavailableException;
import io.ordertimeout.domain.change.UnavailableReason;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.domain.testing.SampleOrders;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/** Stands in for the feed and the deliveries of one webhook. For one thread. */
final class InMemoryDeliveryQueue implements DeliveryQueue {
    private static final PlacedOrder ORDER = SampleOrders.placed("A1", Instant.EPOCH, Duration.ofMinutes(15));

    private final Clock clock;
    private final Map<DeliveryId, Delivery> rows = new HashMap<>();
    private final NavigableSet<Delivery> open = new TreeSet<>(Comparator.comparing(Delivery::nextAttemptAt)
            .thenComparingLong(delivery -> delivery.id().position()));
    private long cursor;

    /** Taken, and not saved since. */
    final Set<DeliveryId> out = new HashSet<>();

    long end;
    int transactions;
    boolean away;

    InMemoryDeliveryQueue(Clock clock) {
        this.clock = clock;
    }

    long count(DeliveryStatus status) {
        return rows.values().stream().filter(row -> row.status() == status).count();
    }

    Delivery at(long position) {
        return rows.get(new DeliveryId(position, "shop"));
    }

    @Override
    public void register(String webhook) {}

    @Override
    public Taken takeNew(String webhook, Selection selection, Instant leaseEnd) {
        begin();
        List<Leased> taken = new ArrayList<>();
        while (cursor < end && taken.size() < selection.limit()) {
            taken.add(lease(Delivery.pending(webhook, event(++cursor), leaseEnd)));
        }
        return new Taken(taken, cursor);
    }

    @Override
    public List<Leased> takeDue(String webhook, int limit, Instant leaseEnd) {
        begin();
        List<Leased> taken = new ArrayList<>();
        while (taken.size() < limit
                && !open.isEmpty()
                && !open.first().nextAttemptAt().isAfter(clock.instant())) {
            taken.add(lease(open.first().dueAt(leaseEnd)));
        }
        return taken;
    }

    @Override
    public List<Delivery> split(List<Delivery> ranges) {
        throw new AssertionError("A webhook has no ranges");
    }

    @Override
    public void save(List<Delivery> deliveries) {
        begin();
        for (Delivery delivery : deliveries) {
            put(delivery);
            out.remove(delivery.id());
        }
    }

    private void begin() {
        if (away) {
            throw new StoreUnavailableException(UnavailableReason.UNREACHABLE, "Connection refused", null);
        }
        transactions++;
    }

    private Leased lease(Delivery delivery) {
        put(delivery);
        out.add(delivery.id());
        return new Leased(delivery, event(delivery.id().position()));
    }

    private void put(Delivery delivery) {
        Delivery before = rows.put(delivery.id(), delivery);
        if (before != null && before.nextAttemptAt() != null) {
            open.remove(before);
        }
        if (delivery.nextAttemptAt() != null) {
            open.add(delivery);
        }
    }

    private static Event event(long position) {
        return new Event.OfOrder(
                "evt_" + position, position, Instant.EPOCH, new EventDetail.Plain(EventType.ORDER_CANCELLED), ORDER);
    }

    @Override
    public boolean markDone(List<Delivery> done) {
        throw new UnsupportedOperationException("Only handlers mark their own deliveries");
    }

    @Override
    public boolean isDone(Delivery delivery) {
        throw new UnsupportedOperationException("Only handlers mark their own deliveries");
    }
}

package io.ordertimeout.application.delivery;

import io.ordertimeout.application.feed.EventStore;
import io.ordertimeout.application.feed.FeedSequencer;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.port.InboundPort;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.value.Ids;
import io.ordertimeout.domain.value.Page;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Shows events together with what became of them, at each webhook and each group of handlers on the database. */
@InboundPort
public final class ReadDeliveries {
    /** An event with its delivery to each receiver. */
    public record EventDeliveries(Event event, List<Delivery> deliveries) {}

    /** A delivery with its event, which is null if it cannot be read. */
    public record DeliveryOfEvent(
            Delivery delivery, @Nullable Event event) {}

    private static final int LATEST_FIRINGS = 20;

    private final DeliveryStore store;
    private final ReceiverRegistry receivers;
    private final EventStore events;

    private final FeedSequencer sequencer;

    public ReadDeliveries(DeliveryStore store, ReceiverRegistry receivers, EventStore events, FeedSequencer sequencer) {
        this.store = store;
        this.receivers = receivers;
        this.events = events;

        this.sequencer = sequencer;
    }

    public boolean hasReceivers() {
        return !receivers.known().isEmpty();
    }

    public Page<DeliveryOfEvent> list(Set<DeliveryStatus> statuses, @Nullable DeliveryId after, int limit) {
        sequencer.refresh();
        Page<Delivery> page = store.list(statuses, after, limit);
        Map<Long, Event> byPosition = events
                .at(page.items().stream()
                        .map(delivery -> delivery.id().position())
                        .collect(Collectors.toSet()))
                .stream()
                .collect(Collectors.toMap(Event::position, event -> event));
        return new Page<>(
                page.items().stream()
                        .map(delivery -> new DeliveryOfEvent(
                                delivery, byPosition.get(delivery.id().position())))
                        .toList(),
                page.next());
    }

    /** An order's events, oldest first. Empty for an unknown order. */
    public Optional<List<EventDeliveries>> ofOrder(String orderId) {
        sequencer.refresh();
        return events.ofOrder(Ids.id("id", orderId))
                .map(history -> history.stream().map(this::withDeliveries).toList());
    }

    /** A timer's latest events, oldest first. It has one for each time that it was set and fired. */
    public List<EventDeliveries> ofTimer(TimerId id) {
        sequencer.refresh();
        return events.ofTimer(id, LATEST_FIRINGS).stream()
                .map(this::withDeliveries)
                .toList();
    }

    public Optional<EventDeliveries> ofEvent(String eventId) {
        sequencer.refresh();
        return events.find(eventId).map(this::withDeliveries);
    }

    private EventDeliveries withDeliveries(Event event) {
        return new EventDeliveries(event, store.of(event));
    }
}

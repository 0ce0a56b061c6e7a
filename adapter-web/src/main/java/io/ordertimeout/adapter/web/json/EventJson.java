package io.ordertimeout.adapter.web.json;

import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.order.PlacedOrder;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.UUID;

/**
 * An event.
 *
 * @param data an {@link OrderJson} or a {@link TimerJson}, as of then
 */
@Schema(name = "Event")
public record EventJson(
        @Schema(description = EventJson.ID) String id,
        @Schema(ref = Schemas.EVENT_TYPE) String type,
        Instant timestamp,
        @Schema(ref = Schemas.EVENT_DATA) Object data) {
    public static final String ID = "Never changes, so a receiver can drop repeats by it.";
    public static final String PAYMENT_CHECK = "order.payment_check";

    public static EventJson of(Event event) {
        Object data = event instanceof Event.OfOrder ofOrder
                ? OrderJson.of(ofOrder.order(), event.detail())
                : TimerJson.of(((Event.OfTimer) event).timer());
        return new EventJson(event.id(), event.detail().type().label(), event.timestamp(), data);
    }

    /** Each check has a new id, so that a receiver which drops repeats still answers it. */
    public static EventJson paymentCheck(PlacedOrder order, Instant now) {
        return new EventJson("chk_" + UUID.randomUUID(), PAYMENT_CHECK, now, OrderJson.of(order));
    }
}

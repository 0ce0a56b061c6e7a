package io.ordertimeout.adapter.web.api.controller;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.ordertimeout.adapter.web.json.Schemas;
import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.timer.TimerId;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One event on its way to one webhook. */
@Schema(name = "Delivery")
record DeliveryJson(
        @Schema(example = "42-shop") String id,
        String eventId,
        @Schema(example = "shop") String webhook,
        DeliveryStatus status,
        int attempts,
        @Schema(example = "HTTP 500") @Nullable String lastError,
        @Nullable Instant nextAttemptAt,

        @Schema(description = "Only in the list of deliveries, and only if the event can be read.")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        About event) {
    @Schema(name = "DeliveryEvent", description = "What the event is about: an order, or a timer.")
    record About(
            @Schema(ref = Schemas.EVENT_TYPE) String type,
            Instant timestamp,
            @Nullable String orderId,
            @Nullable String timerKind,
            @Nullable String timerKey) {
        static About of(Event event) {
            String type = event.detail().type().label();
            if (event instanceof Event.OfOrder ofOrder) {
                return new About(
                        type, event.timestamp(), ofOrder.order().order().id(), null, null);
            }
            TimerId timer = ((Event.OfTimer) event).timer().id();
            return new About(type, event.timestamp(), null, timer.kind(), timer.key());
        }
    }

    static DeliveryJson of(Delivery delivery) {
        return of(delivery, null);
    }

    static DeliveryJson of(Delivery delivery, @Nullable Event event) {
        return new DeliveryJson(
                delivery.id().text(),
                delivery.eventId(),
                delivery.id().receiver(),
                delivery.status(),
                delivery.attempts(),
                delivery.lastError(),
                delivery.nextAttemptAt(),
                event == null ? null : About.of(event));
    }
}

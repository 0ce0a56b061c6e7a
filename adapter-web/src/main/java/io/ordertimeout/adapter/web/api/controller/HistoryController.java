package io.ordertimeout.adapter.web.api.controller;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import io.ordertimeout.adapter.web.api.problem.ProblemResponses;
import io.ordertimeout.adapter.web.json.EventJson;
import io.ordertimeout.adapter.web.json.OrderJson;
import io.ordertimeout.adapter.web.json.Schemas;
import io.ordertimeout.application.delivery.ReadDeliveries;
import io.ordertimeout.domain.timer.TimerId;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Shows the events of an order or a timer, and whether each receiver has them. */
@RestController
@RequestMapping("/v1")
class HistoryController {

    @Schema(name = "OrderEvents")
    record OrderEventsJson(List<OrderEventJson> items) {}

    @Schema(name = "TimerEvents")
    record TimerEventsJson(List<EventDeliveriesJson> items) {}

    /** Any one event, with its delivery to each receiver. */
    @Schema(name = "EventDeliveries")
    record EventDeliveriesJson(@JsonUnwrapped EventJson event, List<DeliveryJson> deliveries) {

        static EventDeliveriesJson of(ReadDeliveries.EventDeliveries entry) {
            return new EventDeliveriesJson(
                    EventJson.of(entry.event()),
                    entry.deliveries().stream().map(DeliveryJson::of).toList());
        }
    }

    /** One of an order's events, with its delivery to each webhook. */
    @Schema(name = "OrderEvent")
    record OrderEventJson(
            @Schema(description = EventJson.ID) String id,
            @Schema(ref = Schemas.EVENT_TYPE) String type,
            Instant timestamp,
            OrderJson data,
            List<DeliveryJson> deliveries) {
        static OrderEventJson of(ReadDeliveries.EventDeliveries entry) {
            EventDeliveriesJson any = EventDeliveriesJson.of(entry);
            EventJson event = any.event();
            return new OrderEventJson(
                    event.id(), event.type(), event.timestamp(), (OrderJson) event.data(), any.deliveries());
        }
    }

    private final ReadDeliveries history;

    HistoryController(ReadDeliveries history) {
        this.history = history;
    }

    @GetMapping("/orders/{id}/events")
    @Operation(
            tags = "Orders",
            summary = "Read an order's events, and whether each webhook has them",
            description = "Oldest first.")
    @ProblemResponses(ProblemCode.ORDER_NOT_FOUND)
    OrderEventsJson getOrderEvents(@Parameter(example = "example-1") @PathVariable String id) {
        return new OrderEventsJson(history.ofOrder(id).orElseThrow(ProblemCode.ORDER_NOT_FOUND::exception).stream()
                .map(OrderEventJson::of)
                .toList());
    }

    @GetMapping("/timers/{kind}/{key}/events")
    @Operation(
            tags = "Timers",
            summary = "Read a timer's events, and whether each receiver has them",
            description = "Its last 20 firings, oldest first. None for an unknown timer.")
    TimerEventsJson getTimerEvents(
            @Parameter(example = "welcome") @PathVariable String kind,
            @Parameter(example = "u42") @PathVariable String key) {
        return new TimerEventsJson(history.ofTimer(new TimerId(kind, key)).stream()
                .map(EventDeliveriesJson::of)
                .toList());
    }

    @GetMapping("/events/{id}")
    @Operation(tags = "Events", summary = "Read one event, and whether each receiver has it")
    @ProblemResponses(ProblemCode.EVENT_NOT_FOUND)
    EventDeliveriesJson getEvent(@PathVariable String id) {
        return history.ofEvent(id).map(EventDeliveriesJson::of).orElseThrow(ProblemCode.EVENT_NOT_FOUND::exception);
    }
}

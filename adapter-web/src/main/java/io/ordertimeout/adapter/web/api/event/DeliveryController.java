package io.ordertimeout.adapter.web.api.event;

import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import io.ordertimeout.adapter.web.api.problem.ProblemResponses;
import io.ordertimeout.adapter.web.api.request.Limits;
import io.ordertimeout.adapter.web.json.PageOf;
import io.ordertimeout.application.delivery.DeliveryId;
import io.ordertimeout.application.delivery.ManageDeliveries;
import io.ordertimeout.application.delivery.ReadDeliveries;
import io.ordertimeout.domain.timer.TimerId;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Shows which events have reached the webhooks, and replays those that have not. */
@RestController
@RequestMapping("/v1")
class DeliveryController {
    @Schema(name = "OrderEvents")
    record OrderEventsJson(List<OrderEventJson> items) {}

    @Schema(name = "TimerEvents")
    record TimerEventsJson(List<EventDeliveriesJson> items) {}

    private final ManageDeliveries deliveries;
    private final ReadDeliveries history;

    DeliveryController(ManageDeliveries deliveries, ReadDeliveries history) {
        this.deliveries = deliveries;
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

    @GetMapping("/deliveries")
    @Operation(tags = "Events", summary = "List deliveries that have failed", description = "In feed order.")
    PageOf<DeliveryJson> listDeliveries(@ParameterObject DeliveryQuery query) {
        return PageOf.of(
                history.list(query.statuses(), query.after(), Limits.pageSize(query.limit())),
                found -> DeliveryJson.of(found.delivery(), found.event()));
    }

    @PostMapping("/deliveries/{id}/replay")
    @Operation(
            tags = "Events",
            summary = "Send one delivery again, whatever its status",
            description = "It is due now, with a fresh set of attempts.")
    @ProblemResponses({ProblemCode.DELIVERY_NOT_FOUND, ProblemCode.WEBHOOK_NOT_CONFIGURED})
    DeliveryJson replayDelivery(@Parameter(example = "42-shop") @PathVariable String id) {
        DeliveryId parsed = DeliveryId.parse(id).orElseThrow(ProblemCode.DELIVERY_NOT_FOUND::exception);
        return DeliveryJson.of(ReplayResults.orThrow(deliveries.replay(parsed), ProblemCode.DELIVERY_NOT_FOUND));
    }

    @PostMapping("/deliveries/replay")
    @Operation(tags = "Events", summary = "Send all dead deliveries again")
    ReplayedJson replayDeadDeliveries() {
        return new ReplayedJson(deliveries.replayDead());
    }

    @DeleteMapping("/deliveries/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(
            tags = "Events",
            summary = "Give up a dead delivery for good",
            description = "Its event then shows it as DISCARDED.")
    @ProblemResponses(ProblemCode.DELIVERY_NOT_FOUND)
    void discardDelivery(@Parameter(example = "42-shop") @PathVariable String id) {
        if (!DeliveryId.parse(id).map(deliveries::discardDead).orElse(false)) {
            throw ProblemCode.DELIVERY_NOT_FOUND.exception(
                    "No dead delivery has this id. Take one from GET /v1/deliveries?status=DEAD.");
        }
    }
}

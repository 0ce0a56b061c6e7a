package io.ordertimeout.adapter.web.api.controller;

import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import io.ordertimeout.adapter.web.api.problem.ProblemResponses;
import io.ordertimeout.adapter.web.api.request.JsonRequest;
import io.ordertimeout.adapter.web.api.request.Limits;
import io.ordertimeout.adapter.web.json.PageOf;
import io.ordertimeout.adapter.web.json.Schemas;
import io.ordertimeout.application.delivery.DeliveryId;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.delivery.ManageDeliveries;
import io.ordertimeout.application.delivery.ManageDeliveries.ForgetResult;
import io.ordertimeout.application.delivery.ReadDeliveries;
import io.ordertimeout.application.delivery.ReplayResult;
import io.ordertimeout.domain.value.InvalidValueException;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Lists the deliveries that have failed, and replays, discards or forgets them. */
@RestController
@RequestMapping("/v1")
@Tag(name = "Events")
class DeliveryController {
    /** The parameters of the list of deliveries. */
    record DeliveryQuery(
            @Parameter(description = "Without it, both.") @Nullable
            FailedStatus status,

            @LimitParameter @Nullable Integer limit,

            @Parameter(description = PageOf.CURSOR) @Nullable
            String cursor) {
        enum FailedStatus {
            RETRYING,
            DEAD
        }

        Set<DeliveryStatus> statuses() {
            return status == null
                    ? Set.of(DeliveryStatus.RETRYING, DeliveryStatus.DEAD)
                    : Set.of(DeliveryStatus.valueOf(status.name()));
        }

        @Nullable
        DeliveryId after() {
            return cursor == null
                    ? null
                    : DeliveryId.parse(cursor)
                            .orElseThrow(() -> new InvalidValueException(
                                    "cursor", "must be the next value of an earlier reply, or be left out"));
        }
    }

    /** From when on to replay. */
    @Schema(
            description = "Without since, only the waiting retries are made due.",
            example = "{\"since\": \"2027-01-01T08:00:00Z\"}")
    record ReplayRequest(@Nullable Instant since) implements JsonRequest {}

    /** The query form of a {@link ReplayRequest}. */
    record ReplayQuery(
            @Parameter(
                    description = "In place of the body.",
                    schema = @Schema(type = "string", format = Schemas.DATE_TIME))
            @Nullable
            Instant since) {}

    /** The reply to a replay of many deliveries. */
    @Schema(name = "Replayed")
    record ReplayedJson(
            @Schema(description = "How many there were.") long replayed) {}

    private final ManageDeliveries deliveries;
    private final ReadDeliveries history;

    DeliveryController(ManageDeliveries deliveries, ReadDeliveries history) {
        this.deliveries = deliveries;
        this.history = history;
    }

    @GetMapping("/deliveries")
    @Operation(summary = "List deliveries that have failed", description = "In feed order.")
    PageOf<DeliveryJson> listDeliveries(@ParameterObject DeliveryQuery query) {
        return PageOf.of(
                history.list(query.statuses(), query.after(), Limits.pageSize(query.limit())),
                found -> DeliveryJson.of(found.delivery(), found.event()));
    }

    @PostMapping("/deliveries/{id}/replay")
    @Operation(
            summary = "Send one delivery again, whatever its status",
            description = "It is due now, with a fresh set of attempts.")
    @ProblemResponses({ProblemCode.DELIVERY_NOT_FOUND, ProblemCode.WEBHOOK_NOT_CONFIGURED})
    DeliveryJson replayDelivery(@Parameter(example = "42-shop") @PathVariable String id) {
        DeliveryId parsed = DeliveryId.parse(id).orElseThrow(ProblemCode.DELIVERY_NOT_FOUND::exception);
        return DeliveryJson.of(orThrow(deliveries.replay(parsed), ProblemCode.DELIVERY_NOT_FOUND));
    }

    @PostMapping("/deliveries/replay")
    @Operation(summary = "Send all dead deliveries again")
    ReplayedJson replayDeadDeliveries() {
        return new ReplayedJson(deliveries.replayDead());
    }

    @DeleteMapping("/deliveries/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Give up a dead delivery for good", description = "Its event then shows it as DISCARDED.")
    @ProblemResponses(ProblemCode.DELIVERY_NOT_FOUND)
    void discardDelivery(@Parameter(example = "42-shop") @PathVariable String id) {
        if (!DeliveryId.parse(id).map(deliveries::discardDead).orElse(false)) {
            throw ProblemCode.DELIVERY_NOT_FOUND.exception(
                    "No dead delivery has this id. Take one from GET /v1/deliveries?status=DEAD.");
        }
    }

    @PostMapping("/webhooks/{name}/replay")
    @Operation(
            summary = "Send a webhook what it has missed",
            description =
                    "With since: the events from then on that pass today's filter and that it never got. Without: its waiting retries are due now.")
    @ProblemResponses({ProblemCode.WEBHOOK_NOT_FOUND, ProblemCode.WEBHOOK_NOT_CONFIGURED})
    ReplayedJson replayWebhook(
            @Parameter(example = "shop") @PathVariable String name,
            @ParameterObject ReplayQuery query,
            @RequestBody(required = false) ReplayRequest body) {
        Instant since = JsonRequest.queryOrBody("since", query.since(), body.since());
        ReplayResult<Long> result =
                since == null ? deliveries.replayRetrying(name) : deliveries.replayMissed(name, since);
        return new ReplayedJson(orThrow(result, ProblemCode.WEBHOOK_NOT_FOUND));
    }

    @DeleteMapping("/webhooks/{name}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Forget a webhook that no instance has", description = "Its deliveries are deleted.")
    @ProblemResponses({ProblemCode.WEBHOOK_NOT_FOUND, ProblemCode.WEBHOOK_IN_USE})
    void forgetWebhook(@Parameter(example = "shop") @PathVariable String name) {
        ForgetResult result = deliveries.forget(name);
        if (result != ForgetResult.FORGOTTEN) {
            throw (result == ForgetResult.IN_USE ? ProblemCode.WEBHOOK_IN_USE : ProblemCode.WEBHOOK_NOT_FOUND)
                    .exception();
        }
    }

    /** Turns a replay that did not happen into its error. */
    private static <T> T orThrow(ReplayResult<T> result, ProblemCode notFound) {
        if (result instanceof ReplayResult.Replayed<T> replayed) {
            return replayed.value();
        }
        throw (result instanceof ReplayResult.NotFound ? notFound : ProblemCode.WEBHOOK_NOT_CONFIGURED).exception();
    }
}

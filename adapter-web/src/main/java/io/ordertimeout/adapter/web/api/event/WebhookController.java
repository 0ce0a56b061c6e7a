package io.ordertimeout.adapter.web.api.event;

import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import io.ordertimeout.adapter.web.api.problem.ProblemResponses;
import io.ordertimeout.adapter.web.api.request.QueryOrBody;
import io.ordertimeout.adapter.web.json.Instants;
import io.ordertimeout.application.delivery.ManageDeliveries;
import io.ordertimeout.application.delivery.ManageDeliveries.ForgetResult;
import io.ordertimeout.application.delivery.ReplayResult;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** What an operator can do to a whole webhook. */
@RestController
@RequestMapping("/v1/webhooks")
@Tag(name = "Events")
class WebhookController {
    private final ManageDeliveries deliveries;

    WebhookController(ManageDeliveries deliveries) {
        this.deliveries = deliveries;
    }

    @PostMapping("/{name}/replay")
    @Operation(
            summary = "Send a webhook what it has missed",
            description =
                    "With since: the events from then on that pass today's filter and that it never got. Without: its waiting retries are due now.")
    @ProblemResponses({ProblemCode.WEBHOOK_NOT_FOUND, ProblemCode.WEBHOOK_NOT_CONFIGURED})
    ReplayedJson replayWebhook(
            @Parameter(example = "shop") @PathVariable String name,
            @ParameterObject ReplayQuery query,
            @RequestBody(required = false) ReplayRequest body) {
        String since = QueryOrBody.either("since", query.since(), body.since());
        ReplayResult<Long> result = since == null
                ? deliveries.replayRetrying(name)
                : deliveries.replayMissed(name, Instants.parse("since", since));
        return new ReplayedJson(ReplayResults.orThrow(result, ProblemCode.WEBHOOK_NOT_FOUND));
    }

    @DeleteMapping("/{name}")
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
}

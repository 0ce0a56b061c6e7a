package io.ordertimeout.adapter.web.api.openapi;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.ordertimeout.adapter.web.json.EventJson;
import io.ordertimeout.adapter.web.json.OrderJson;
import io.ordertimeout.adapter.web.json.Schemas;
import io.swagger.v3.core.util.AnnotationsUtils;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.PathItem;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.parameters.RequestBody;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.responses.ApiResponses;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.stereotype.Component;

/** Describes the calls that the service makes. They have a tag of their own, as a generator makes one class for each. */
@Component
final class WebhookDescriptions implements OpenApiCustomizer {

    record PaymentCheckEvent(
            String id,

            @Schema(allowableValues = EventJson.PAYMENT_CHECK)
            String type,

            Instant timestamp,
            OrderJson data) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    @Schema(example = "{\"result\": \"PAID\", \"paymentId\": \"pi_3NqL7d\"}")
    record PaymentCheckAnswer(
            @Schema(allowableValues = {"UNPAID", "PAID"}) String result,

            @Schema(description = "Required with PAID. " + Schemas.REFERENCE) @Nullable
            String paymentId,

            @Schema(description = "With PAID: what the buyer paid for this order. " + Schemas.AMOUNT, minimum = "0")
            @Nullable
            Long amount,

            @Schema(pattern = Schemas.CURRENCY) @Nullable String currency) {}

    @Override
    public void customise(OpenAPI api) {
        Operation event = call(api, "event", EventJson.class)
                .operationId("receiveEvent")
                .summary("An event, posted to each webhook")
                .description(
                        "Signed as Standard Webhooks specifies. It comes at least once, under the same id, and in no promised order.");
        event.getResponses()
                .addApiResponse("2XX", new ApiResponse().description("Received. Any other answer is retried."));

        Operation check = call(api, "paymentCheck", PaymentCheckEvent.class)
                .operationId("answerPaymentCheck")
                .summary("Was this order paid?")
                .description("Signed like an event, and posted before a timeout cancels. Each check has a new id.");
        ApiResponse verdict = new ApiResponse()
                .description(
                        "UNPAID cancels the order, and PAID pays it. After any other answer the shop is asked again.")
                .content(json(api, PaymentCheckAnswer.class));
        check.getResponses().addApiResponse("200", verdict);
    }

    /** It carries a signature, and no API key. */
    private static Operation call(OpenAPI api, String name, Class<?> body) {
        Operation post = new Operation()
                .addTagsItem("Calls to the shop")
                .security(List.of())
                .requestBody(new RequestBody().content(json(api, body)))
                .responses(new ApiResponses());
        api.addWebhooks(name, new PathItem().post(post));
        return post;
    }

    private static Content json(OpenAPI api, Class<?> type) {
        MediaType json =
                new MediaType().schema(AnnotationsUtils.resolveSchemaFromType(type, api.getComponents(), null, true));
        return new Content().addMediaType("application/json", json);
    }
}

package io.ordertimeout.adapter.web.client;

import io.ordertimeout.adapter.web.json.EventJson;
import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.application.endpoint.Endpoint;
import io.ordertimeout.application.paymentcheck.PaymentCheckClient;
import io.ordertimeout.application.paymentcheck.PaymentVerdict;
import io.ordertimeout.domain.order.Payment;
import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.domain.value.InvalidValueException;
import io.ordertimeout.domain.value.JsonObject;
import io.ordertimeout.domain.value.Money;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.time.Clock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/** Asks the shop whether an order was paid. A doubtful answer counts as a failure, since UNPAID cancels the order. */
final class HttpPaymentCheckClient implements PaymentCheckClient {

    private static final JsonMapper STRICT = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            // Or the metadata would lose digits.
            .enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private final EndpointClient client;
    private final Clock clock;

    HttpPaymentCheckClient(Endpoint endpoint, Clock clock) {
        this.client = new EndpointClient(endpoint, clock, /* decompress= */ true);
        this.clock = clock;
    }

    @Override
    public CallResult<PaymentVerdict> check(PlacedOrder order) {
        try {
            EndpointClient.Response response = client.post(EventJson.paymentCheck(order, clock.instant()));
            return response.isSuccess() ? read(response) : failed(CallErrors.describe(response.status()));
        } catch (IOException | RuntimeException e) {
            return failed(CallErrors.describe(e));
        }
    }

    @Override
    public void close() {
        client.close();
    }

    private static CallResult<PaymentVerdict> read(EndpointClient.Response response) {
        if (response.body().isEmpty()) {
            return failed("the answer is too long, too slow, cut short or badly compressed");
        }
        try {
            JsonNode answer = parse(response.body().get(), response.charset());
            return switch (answer.path("result").stringValue("")) {
                case "UNPAID" -> new CallResult.Answered<>(new PaymentVerdict.Unpaid());
                case "PAID" -> paid(answer);
                default -> failed("the answer's result must be PAID or UNPAID");
            };
        } catch (JacksonException e) {
            return failed("the answer is not valid JSON");
        } catch (InvalidValueException e) {
            return failed("the answer's " + e.getMessage());
        }
    }

    /**
     * Jackson detects UTF-8, UTF-16 and UTF-32 itself. JSON starts with an ASCII character, so any other first byte is
     * a byte-order mark, which overrides the declared charset.
     */
    private static JsonNode parse(byte[] body, @Nullable Charset charset) {
        return charset == null || charset.name().startsWith("UTF") || body.length == 0 || body[0] < 0
                ? STRICT.readTree(body)
                : STRICT.readTree(new InputStreamReader(new ByteArrayInputStream(body), charset.newDecoder()));
    }

    private static CallResult<PaymentVerdict> paid(JsonNode answer) {
        // Unknown fields are ignored, but ignoring "Amount" or "CURRENCY" would leave the payment unchecked.
        if (answer.propertyNames().stream()
                .anyMatch(name -> name.matches("(?i)amount|currency") && !name.matches("amount|currency"))) {
            return failed("the answer must spell amount and currency in small letters");
        }
        JsonNode paymentId = answer.path("paymentId");
        if (!paymentId.isString() && !paymentId.isIntegralNumber()) {
            return failed("the answer PAID needs a paymentId, as a string or an integer");
        }
        JsonNode amount = answer.path("amount");
        if (answer.hasNonNull("amount") && !(amount.isIntegralNumber() && amount.canConvertToLong())) {
            return failed("the answer's amount must be a JSON integer in minor units, such as 1999 for 19.99");
        }
        JsonNode currency = answer.path("currency");
        if (answer.hasNonNull("currency") && !currency.isString()) {
            return failed("the answer's currency must be a string");
        }
        Money money = new Money(
                amount.isNumber() ? amount.longValue() : null, currency.isString() ? currency.stringValue() : null);
        JsonObject metadata = answer.hasNonNull("metadata")
                ? JsonObject.of("metadata", answer.path("metadata").toString())
                : null;
        return new CallResult.Answered<>(new PaymentVerdict.Paid(new Payment(paymentId.asString(), money, metadata)));
    }

    /** Ignores Retry-After: each order backs off by itself, and must not hold up the checks of the others. */
    private static CallResult<PaymentVerdict> failed(String why) {
        return new CallResult.Failed<>(why, Duration.ZERO);
    }
}

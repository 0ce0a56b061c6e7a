package io.ordertimeout.adapter.web.api.order;

import io.ordertimeout.adapter.web.api.request.JsonRequest;
import io.ordertimeout.adapter.web.json.Schemas;
import io.ordertimeout.domain.order.Payment;
import io.ordertimeout.domain.value.JsonObject;
import io.ordertimeout.domain.value.Money;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A payment that the shop reports. */
@Schema(
        description =
                "A payment whose amount or currency differs from the order's does not count, and must be refunded.",
        example = "{\"paymentId\": \"pi_3NqL7d\", \"amount\": 1999, \"currency\": \"CNY\"}")
record PayRequest(
        @Schema(description = Schemas.REFERENCE) String paymentId,

        @Schema(description = Schemas.AMOUNT, minimum = "0") @Nullable
        Long amount,

        @Schema(pattern = Schemas.CURRENCY) @Nullable String currency,
        @Nullable JsonObject metadata)
        implements JsonRequest {

    Payment toPayment() {
        return new Payment(paymentId, new Money(amount, currency), metadata);
    }
}

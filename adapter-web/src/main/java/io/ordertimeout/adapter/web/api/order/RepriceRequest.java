package io.ordertimeout.adapter.web.api.order;

import io.ordertimeout.adapter.web.api.request.JsonRequest;
import io.ordertimeout.adapter.web.json.Schemas;
import io.ordertimeout.domain.value.Money;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** An order's new price. */
@Schema(description = "Without a currency, the order keeps its own.", example = "{\"amount\": 1799}")
record RepriceRequest(
        @Schema(description = Schemas.AMOUNT, minimum = "0") Long amount,
        @Schema(pattern = Schemas.CURRENCY) @Nullable String currency)
        implements JsonRequest {

    Money toPrice() {
        return new Money(amount, currency);
    }
}

package io.ordertimeout.adapter.web.api.event;

import io.ordertimeout.adapter.web.api.request.LimitParameter;
import io.ordertimeout.adapter.web.json.PageOf;
import io.ordertimeout.application.delivery.DeliveryId;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.domain.value.InvalidValueException;
import io.swagger.v3.oas.annotations.Parameter;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The parameters of the list of deliveries. */
record DeliveryQuery(
        @Parameter(description = "Without it, both.") @Nullable
        FailedStatus status,

        @LimitParameter @Nullable Integer limit,
        @Parameter(description = PageOf.CURSOR) @Nullable String cursor) {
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

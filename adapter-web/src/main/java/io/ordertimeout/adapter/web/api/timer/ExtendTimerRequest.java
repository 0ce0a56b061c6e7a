package io.ordertimeout.adapter.web.api.timer;

import io.ordertimeout.adapter.web.api.request.JsonRequest;
import io.ordertimeout.adapter.web.json.Schemas;
import io.ordertimeout.application.timer.ManageTimers;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.timer.Timer;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.domain.value.InvalidValueException;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** When a pending timer should fire instead. */
@Schema(description = "Has either extendBy or fireAt.", example = "{\"extendBy\": \"1h\"}")
record ExtendTimerRequest(
        @Schema(description = "Counts from its present time, so a repeat extends it again.") @Nullable
        Duration extendBy,

        @Schema(description = Schemas.DEADLINE) @Nullable Instant fireAt)
        implements JsonRequest {

    Optional<Change<Timer>> applyTo(ManageTimers timers, TimerId id, Instant now) {
        if (extendBy != null && fireAt == null) {
            return timers.extend(id, extendBy);
        }
        if (extendBy == null && fireAt != null) {
            return timers.reschedule(id, Deadline.at("fireAt", fireAt, now));
        }
        throw new InvalidValueException("extendBy", "or fireAt is required; send exactly one in the JSON body");
    }
}

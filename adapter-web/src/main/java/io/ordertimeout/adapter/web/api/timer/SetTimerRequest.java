package io.ordertimeout.adapter.web.api.timer;

import io.ordertimeout.adapter.web.api.request.DeadlineFields;
import io.ordertimeout.adapter.web.api.request.JsonRequest;
import io.ordertimeout.adapter.web.json.Schemas;
import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.domain.value.JsonObject;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** When a timer fires, and what it carries. */
@Schema(
        description = "Has either delay or fireAt.",
        example = "{\"delay\": \"3d\", \"payload\": {\"template\": \"day-three\"}}")
record SetTimerRequest(
        @Nullable Duration delay,
        @Schema(description = Schemas.DEADLINE) @Nullable Instant fireAt,
        @Nullable JsonObject payload)
        implements JsonRequest {
    Deadline toDeadline(Instant now) {
        return DeadlineFields.TIMER.required(delay, fireAt, now);
    }
}

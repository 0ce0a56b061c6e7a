package io.ordertimeout.adapter.web.json;

import io.ordertimeout.domain.timer.Timer;
import io.ordertimeout.domain.timer.TimerStatus;
import io.ordertimeout.domain.value.JsonObject;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A timer. */
@Schema(name = "Timer", example = """
        {"kind": "welcome", "key": "u42", "status": "PENDING", "fireAt": "2027-01-04T08:00:00.000Z",
         "payload": {"template": "day-three"}, "firedAt": null, "firedBy": null}""")
public record TimerJson(
        @Schema(ref = Schemas.TIMER_KIND) String kind,
        @Schema(ref = Schemas.ID) String key,
        @Schema(enumAsRef = true) TimerStatus status,
        Instant fireAt,

        @Nullable JsonObject payload,

        @Nullable Instant firedAt,
        @Schema(description = Schemas.FIRED_BY) @Nullable String firedBy) {
    public static TimerJson of(Timer timer) {
        return new TimerJson(
                timer.id().kind(),
                timer.id().key(),
                timer.status(),
                timer.fireAt(),
                timer.payload(),
                timer.status() == TimerStatus.FIRED ? timer.statusAt() : null,
                timer.firedBy() == null ? null : timer.firedBy().name());
    }
}

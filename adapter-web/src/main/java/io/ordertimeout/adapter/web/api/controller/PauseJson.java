package io.ordertimeout.adapter.web.api.controller;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.ordertimeout.domain.order.Pause;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Whether timeouts are paused. */
@Schema(name = "Pause")
record PauseJson(
        boolean paused,
        @Nullable Instant pausedSince,
        @Nullable Instant pausedUntil,

        @Schema(description = "Only if the pause was given a grace.")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        Long graceMs) {
    static PauseJson of(@Nullable Pause pause) {
        return pause == null
                ? new PauseJson(false, null, null, null)
                : new PauseJson(
                        true,
                        pause.since(),
                        pause.until(),
                        pause.grace() == null ? null : pause.grace().toMillis());
    }
}

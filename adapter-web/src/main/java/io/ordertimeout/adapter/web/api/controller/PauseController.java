package io.ordertimeout.adapter.web.api.controller;

import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import io.ordertimeout.adapter.web.api.problem.ProblemResponses;
import io.ordertimeout.adapter.web.api.request.JsonRequest;
import io.ordertimeout.adapter.web.json.Schemas;
import io.ordertimeout.application.order.PauseControl;
import io.ordertimeout.application.order.PreviewResume;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Pauses and resumes order timeouts. */
@RestController
@RequestMapping("/v1/timeouts")
@Tag(name = "Operating")
class PauseController {
    /** How long to pause. */
    @Schema(
            description = "Without a duration the pause lasts until it is resumed.",
            example = "{\"duration\": \"10m\"}")
    record PauseRequest(
            @Nullable Duration duration,
            @Schema(description = Schemas.GRACE) @Nullable Duration grace,

            @Schema(description = "Refuses the call if it would shorten a pause that is in force.") @Nullable
            Boolean keepLonger)
            implements JsonRequest {}

    /** The query form of a {@link PauseRequest}. */
    record PauseQuery(
            @Parameter(description = "In place of the body.", schema = @Schema(type = "string")) @Nullable
            Duration duration,

            @Parameter(description = "In place of the body.", schema = @Schema(type = "string")) @Nullable
            Duration grace) {}

    /** How to end a pause. */
    @Schema(description = "Without a grace, the one given with the pause holds.", example = "{\"grace\": \"10m\"}")
    record ResumeRequest(
            @Schema(description = Schemas.GRACE) @Nullable Duration grace) implements JsonRequest {}

    /** The query form of a {@link ResumeRequest}. */
    record ResumeQuery(
            @Parameter(description = "In place of the body.", schema = @Schema(type = "string")) @Nullable
            Duration grace) {}

    /** What ending the pause now would do. */
    @Schema(name = "ResumePreview")
    record ResumePreviewJson(
            @Schema(description = "What buyers get unless the resume gives another grace.")
            long graceMs,

            @Schema(
                    description =
                            "Orders that fell due in the pause, or await their payment check. Without a grace they time out at once.")
            long owedGrace,

            @Schema(description = "Orders that were overdue before the pause began. They time out at once.")
            long overdueBefore) {}

    private final PauseControl pauseTimeouts;

    PauseController(PauseControl pauseTimeouts) {
        this.pauseTimeouts = pauseTimeouts;
    }

    @PostMapping("/pause")
    @Operation(
            summary = "Hold order timeouts and payment checks",
            description = "Holds on every instance and across restarts. Reminders and timers go on.")
    @ProblemResponses(ProblemCode.PAUSE_IS_LONGER)
    PauseJson pauseTimeouts(@ParameterObject PauseQuery query, @RequestBody(required = false) PauseRequest body) {
        Duration duration = JsonRequest.queryOrBody("duration", query.duration(), body.duration());
        Duration grace = JsonRequest.queryOrBody("grace", query.grace(), body.grace());
        return PauseJson.of(
                Boolean.TRUE.equals(body.keepLonger())
                        ? pauseTimeouts
                                .pauseAtLeast(duration, grace)
                                .orElseThrow(ProblemCode.PAUSE_IS_LONGER::exception)
                        : pauseTimeouts.pause(duration, grace));
    }

    @GetMapping("/resume-preview")
    @Operation(summary = "Read what ending the pause now would do", description = "All zero where there is no pause.")
    ResumePreviewJson previewResume() {
        PreviewResume.Preview preview = pauseTimeouts.previewResume();
        return new ResumePreviewJson(preview.grace().toMillis(), preview.owedGrace(), preview.overdueBefore());
    }

    @PostMapping("/resume")
    @Operation(
            summary = "End a pause",
            description = "Orders that fell due in the pause, or would in its grace, move to the grace's end.")
    PauseJson resumeTimeouts(@ParameterObject ResumeQuery query, @RequestBody(required = false) ResumeRequest body) {
        pauseTimeouts.resume(JsonRequest.queryOrBody("grace", query.grace(), body.grace()));
        return PauseJson.of(null);
    }
}

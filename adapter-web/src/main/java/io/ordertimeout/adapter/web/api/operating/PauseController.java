package io.ordertimeout.adapter.web.api.operating;

import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import io.ordertimeout.adapter.web.api.problem.ProblemResponses;
import io.ordertimeout.adapter.web.api.request.QueryOrBody;
import io.ordertimeout.application.order.PauseControl;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Duration;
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
        Duration duration = QueryOrBody.either("duration", query.duration(), body.duration());
        Duration grace = QueryOrBody.either("grace", query.grace(), body.grace());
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
        return ResumePreviewJson.of(pauseTimeouts.previewResume());
    }

    @PostMapping("/resume")
    @Operation(
            summary = "End a pause",
            description = "Orders that fell due in the pause, or would in its grace, move to the grace's end.")
    PauseJson resumeTimeouts(@ParameterObject ResumeQuery query, @RequestBody(required = false) ResumeRequest body) {
        pauseTimeouts.resume(QueryOrBody.either("grace", query.grace(), body.grace()));
        return PauseJson.of(null);
    }
}

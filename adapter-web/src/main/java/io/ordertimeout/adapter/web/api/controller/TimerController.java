package io.ordertimeout.adapter.web.api.controller;

import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import io.ordertimeout.adapter.web.api.problem.ProblemException;
import io.ordertimeout.adapter.web.api.problem.ProblemResponses;
import io.ordertimeout.adapter.web.api.request.JsonRequest;
import io.ordertimeout.adapter.web.api.request.Limits;
import io.ordertimeout.adapter.web.json.PageOf;
import io.ordertimeout.adapter.web.json.Schemas;
import io.ordertimeout.adapter.web.json.TimerJson;
import io.ordertimeout.application.search.Search;
import io.ordertimeout.application.search.TimerCriteria;
import io.ordertimeout.application.timer.ManageTimers;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.timer.Timer;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.timer.TimerStatus;
import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.domain.value.InvalidValueException;
import io.ordertimeout.domain.value.JsonObject;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Sets, reads and cancels timers. */
@RestController
@RequestMapping("/v1/timers")
@Tag(name = "Timers")
class TimerController {
    /** When a timer fires, and what it carries. */
    @Schema(
            description = "Has either delay or fireAt.",
            example = "{\"delay\": \"3d\", \"payload\": {\"template\": \"day-three\"}}")
    record SetTimerRequest(
            @Nullable Duration delay,

            @Schema(description = Schemas.DEADLINE) @Nullable
            Instant fireAt,

            @Nullable JsonObject payload)
            implements JsonRequest {}

    /** When a pending timer should fire instead. */
    @Schema(description = "Has either extendBy or fireAt.", example = "{\"extendBy\": \"1h\"}")
    record ExtendTimerRequest(
            @Schema(description = "Counts from its present time, so a repeat extends it again.") @Nullable
            Duration extendBy,

            @Schema(description = Schemas.DEADLINE) @Nullable
            Instant fireAt)
            implements JsonRequest {}

    /** The parameters of the list of timers. */
    record TimerQuery(
            @Nullable String kind,
            @Nullable String key,
            @Schema(enumAsRef = true) @Nullable TimerStatus status,

            @Parameter(
                    description = "Soonest first. Without it, by kind and key.",
                    schema = @Schema(type = "string", allowableValues = "deadline"))
            @Nullable
            String sort,

            @LimitParameter @Nullable Integer limit,

            @Parameter(description = PageOf.CURSOR) @Nullable
            String cursor) {}

    private final ManageTimers timers;
    private final Search search;
    private final RequestBulkhead bulkhead;
    private final Clock clock;

    TimerController(ManageTimers timers, Search search, RequestBulkhead bulkhead, Clock clock) {
        this.timers = timers;
        this.search = search;
        this.bulkhead = bulkhead;
        this.clock = clock;
    }

    @PutMapping("/{kind}/{key}")
    @Operation(summary = "Set a timer")
    @ApiResponse(responseCode = "201", description = "Created.")
    @ApiResponse(responseCode = "200", description = "It existed, in any status, and is set anew.")
    @ProblemResponses(ProblemCode.TIMER_EXISTS)
    ResponseEntity<TimerJson> setTimer(
            @Parameter(example = "welcome") @PathVariable String kind,
            @Parameter(example = "u42") @PathVariable String key,
            @Parameter(
                            description =
                                    "With *, the call only creates, so that a job which runs twice does not send twice.",
                            schema = @Schema(type = "string", allowableValues = "*"))
                    @RequestHeader(HttpHeaders.IF_NONE_MATCH)
                    @Nullable
                    String ifNoneMatch,
            @RequestBody SetTimerRequest request) {
        TimerId id = new TimerId(kind, key);
        Deadline deadline = DeadlineFields.TIMER.optional(request.delay(), request.fireAt(), clock.instant());
        if (deadline == null) {
            throw new InvalidValueException("delay", "or fireAt is required; send one in the JSON body");
        }
        if (ifNoneMatch != null && !ifNoneMatch.equals("*")) {
            throw new InvalidValueException(HttpHeaders.IF_NONE_MATCH, "must be * without quotes, or be left out");
        }
        Change<Timer> change = ifNoneMatch == null
                ? timers.set(id, deadline, request.payload())
                : timers.create(id, deadline, request.payload());
        return ResponseEntity.status(change.before() == null ? HttpStatus.CREATED : HttpStatus.OK)
                .body(replyTo(Optional.of(change)));
    }

    @GetMapping("/{kind}/{key}")
    @Operation(summary = "Read a timer")
    @ProblemResponses(ProblemCode.TIMER_NOT_FOUND)
    TimerJson getTimer(
            @Parameter(example = "welcome") @PathVariable String kind,
            @Parameter(example = "u42") @PathVariable String key) {
        return timers.find(new TimerId(kind, key))
                .map(TimerJson::of)
                .orElseThrow(ProblemCode.TIMER_NOT_FOUND::exception);
    }

    @GetMapping
    @Operation(summary = "List timers")
    @ProblemResponses(ProblemCode.TOO_BUSY)
    PageOf<TimerJson> listTimers(@ParameterObject TimerQuery query) {
        if (query.sort() != null && !query.sort().equals("deadline")) {
            throw new InvalidValueException("sort", "must be deadline, or be left out");
        }
        TimerCriteria criteria = new TimerCriteria(query.kind(), query.key(), query.status(), query.sort() != null);
        int size = Limits.pageSize(query.limit());
        bulkhead.acquirePage(size);
        return PageOf.of(search.timers(criteria, query.cursor(), size), TimerJson::of);
    }

    @PostMapping("/{kind}/{key}/extend")
    @Operation(summary = "Make a pending timer fire later", description = "It keeps its payload.")
    @ProblemResponses({ProblemCode.TIMER_NOT_FOUND, ProblemCode.TIMER_FIRED, ProblemCode.TIMER_CANCELLED})
    TimerJson extendTimer(
            @Parameter(example = "welcome") @PathVariable String kind,
            @Parameter(example = "u42") @PathVariable String key,
            @RequestBody ExtendTimerRequest request) {
        TimerId id = new TimerId(kind, key);
        if (request.extendBy() != null && request.fireAt() == null) {
            return replyTo(timers.extend(id, request.extendBy()));
        }
        if (request.extendBy() == null && request.fireAt() != null) {
            return replyTo(timers.reschedule(id, Deadline.at("fireAt", request.fireAt(), clock.instant())));
        }
        throw new InvalidValueException("extendBy", "or fireAt is required; send exactly one in the JSON body");
    }

    @DeleteMapping("/{kind}/{key}")
    @Operation(summary = "Cancel a timer", description = "A repeat changes nothing.")
    @ProblemResponses({ProblemCode.TIMER_NOT_FOUND, ProblemCode.TIMER_FIRED})
    TimerJson cancelTimer(
            @Parameter(example = "welcome") @PathVariable String kind,
            @Parameter(example = "u42") @PathVariable String key) {
        return replyTo(timers.cancel(new TimerId(kind, key)));
    }

    private static TimerJson replyTo(Optional<Change<Timer>> outcome) {
        Change<Timer> change = outcome.orElseThrow(ProblemCode.TIMER_NOT_FOUND::exception);
        TimerJson timer = TimerJson.of(change.after());
        if (change.refusal() != null) {
            throw new ProblemException(
                    ProblemCode.of(change.refusal()).problem().about(timer));
        }
        return timer;
    }
}

package io.ordertimeout.adapter.web.api.timer;

import io.ordertimeout.adapter.web.api.request.LimitParameter;
import io.ordertimeout.adapter.web.json.PageOf;
import io.ordertimeout.application.search.TimerCriteria;
import io.ordertimeout.domain.timer.TimerStatus;
import io.ordertimeout.domain.value.InvalidValueException;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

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
        @Parameter(description = PageOf.CURSOR) @Nullable String cursor) {

    TimerCriteria toCriteria() {
        if (sort != null && !sort.equals("deadline")) {
            throw new InvalidValueException("sort", "must be deadline, or be left out");
        }
        return new TimerCriteria(kind, key, status, sort != null);
    }
}

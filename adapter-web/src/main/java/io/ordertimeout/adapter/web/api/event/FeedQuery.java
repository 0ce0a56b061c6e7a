package io.ordertimeout.adapter.web.api.event;

import io.ordertimeout.adapter.web.api.request.LimitParameter;
import io.ordertimeout.adapter.web.api.request.Limits;
import io.ordertimeout.adapter.web.json.Schemas;
import io.ordertimeout.application.feed.FeedCursor;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.value.Durations;
import io.ordertimeout.domain.value.InvalidValueException;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.BindParam;

/** The parameters of the feed. */
record FeedQuery(
        @Parameter(description = "The next of an earlier reply. Without it the feed starts at the oldest.") @Nullable
        String after,

        @LimitParameter @Nullable Integer limit,

        @Parameter(
                name = "wait",
                description = "Holds the call until there is an event, for 0s to 30s.",
                schema = @Schema(type = "string", defaultValue = "0s"))
        @BindParam("wait")
        @Nullable
        Duration maxWait,

        @Parameter(
                description = "With commas or repeated.",
                array = @ArraySchema(schema = @Schema(ref = Schemas.EVENT_TYPE)))
        @Nullable
        List<String> types,

        @Parameter(description = "Narrows timer events, and leaves order events alone.") @Nullable
        List<String> kinds) {

    @Nullable
    FeedCursor cursor() {
        return after == null ? null : FeedCursor.parse("after", after);
    }

    EventFilter filter() {
        return new EventFilter(
                split(types).map(type -> EventType.parse("types", type)).collect(Collectors.toSet()),
                split(kinds).collect(Collectors.toSet()));
    }

    Duration waitOrZero() {
        if (maxWait != null && maxWait.compareTo(Limits.FEED_WAIT) > 0) {
            throw new InvalidValueException("wait", "must be from 0s to " + Durations.format(Limits.FEED_WAIT));
        }
        return maxWait == null ? Duration.ZERO : maxWait;
    }

    /** Spring splits a parameter at its commas only if it is not repeated too. */
    private static Stream<String> split(@Nullable List<String> values) {
        return Stream.ofNullable(values)
                .flatMap(List::stream)
                .flatMap(value -> Stream.of(StringUtils.tokenizeToStringArray(value, ",")));
    }
}

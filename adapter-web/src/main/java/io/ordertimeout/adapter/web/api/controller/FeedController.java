package io.ordertimeout.adapter.web.api.controller;

import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import io.ordertimeout.adapter.web.api.problem.ProblemResponses;
import io.ordertimeout.adapter.web.api.request.Limits;
import io.ordertimeout.adapter.web.json.EventJson;
import io.ordertimeout.adapter.web.json.Schemas;
import io.ordertimeout.application.feed.FeedCursor;
import io.ordertimeout.application.feed.FeedPage;
import io.ordertimeout.application.feed.ReadFeed;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.value.Durations;
import io.ordertimeout.domain.value.InvalidValueException;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.web.bind.annotation.BindParam;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** The feed of events, for shops that pull them. */
@RestController
@Tag(name = "Events")
class FeedController {
    @Schema(name = "FeedPage")
    record FeedPageJson(
            List<EventJson> items,

            @Schema(description = "Pass it back as after, unchanged.", example = "42_myc4tc00")
            String next) {}

    /** The parameters of the feed. */
    record FeedQuery(
            @Parameter(description = "The next of an earlier reply. Without it the feed starts at the oldest.")
            @Nullable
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
        EventFilter filter() {
            return new EventFilter(
                    each(types).map(type -> EventType.parse("types", type)).collect(Collectors.toSet()),
                    each(kinds).collect(Collectors.toSet()));
        }

        private static Stream<String> each(@Nullable List<String> values) {
            return values == null ? Stream.empty() : values.stream();
        }
    }

    private final ReadFeed feed;
    private final RequestBulkhead bulkhead;

    FeedController(ReadFeed feed, RequestBulkhead bulkhead) {
        this.feed = feed;
        this.bulkhead = bulkhead;
    }

    @GetMapping("/v1/events")
    @Operation(
            summary = "Read the feed",
            description = "A reader that passes next back as after sees every event exactly once.")
    @ProblemResponses({ProblemCode.CURSOR_EXPIRED, ProblemCode.CURSOR_AHEAD, ProblemCode.TOO_BUSY})
    FeedPageJson readFeed(@ParameterObject FeedQuery query) {
        FeedCursor cursor = query.after() == null ? null : FeedCursor.parse("after", query.after());
        EventFilter filter = query.filter();
        int size = Limits.pageSize(query.limit());
        Duration wait = Objects.requireNonNullElse(query.maxWait(), Duration.ZERO);
        if (wait.compareTo(Limits.FEED_WAIT) > 0) {
            throw new InvalidValueException("wait", "must be from 0s to " + Durations.format(Limits.FEED_WAIT));
        }

        RequestBulkhead.Permit permit = bulkhead.acquirePage(size);
        FeedPage.Events page = eventsOf(feed.read(cursor, filter, size, Duration.ZERO));
        if (page.items().isEmpty() && !wait.isZero()) {
            // A long poll must not hold a page's permits. It waits for one event, and then reads the whole page.
            permit.release();
            bulkhead.acquireWaitingReader();
            FeedCursor end = page.next();
            page = eventsOf(feed.read(end, filter, 1, wait));
            if (!page.items().isEmpty() && size > 1) {
                bulkhead.acquirePage(size);
                page = eventsOf(feed.read(end, filter, size, Duration.ZERO));
            }
        }
        return new FeedPageJson(
                page.items().stream().map(EventJson::of).toList(), page.next().text());
    }

    /** Runs before the graceful shutdown, which would otherwise wait until every reader's wait is over. */
    @EventListener(ContextClosedEvent.class)
    void releaseReaders() {
        feed.releaseReaders();
    }

    private static FeedPage.Events eventsOf(FeedPage page) {
        if (page instanceof FeedPage.Events events) {
            return events;
        }
        throw (page instanceof FeedPage.Overtaken ? ProblemCode.CURSOR_EXPIRED : ProblemCode.CURSOR_AHEAD).exception();
    }
}

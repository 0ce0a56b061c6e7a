package io.ordertimeout.adapter.web.api.event;

import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import io.ordertimeout.adapter.web.api.problem.ProblemResponses;
import io.ordertimeout.adapter.web.api.request.Limits;
import io.ordertimeout.adapter.web.api.request.RequestBulkhead;
import io.ordertimeout.adapter.web.json.EventJson;
import io.ordertimeout.application.feed.FeedCursor;
import io.ordertimeout.application.feed.FeedPage;
import io.ordertimeout.application.feed.ReadFeed;
import io.ordertimeout.domain.event.EventFilter;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Duration;
import java.util.List;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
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
        FeedCursor cursor = query.cursor();
        EventFilter filter = query.filter();
        int size = Limits.pageSize(query.limit());
        Duration wait = query.waitOrZero();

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

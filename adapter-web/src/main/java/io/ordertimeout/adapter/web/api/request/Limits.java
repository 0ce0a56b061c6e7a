package io.ordertimeout.adapter.web.api.request;

import io.ordertimeout.domain.value.Page;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The limits on one call. Each is stated in docs/api.md. */
public final class Limits {
    /** Orders in a batch, and items on a page. */
    public static final int ROWS = Page.MAX_SIZE;

    /** Leaves room for metadata of full size that is indented and wholly escaped. */
    static final int BODY_BYTES = 128 * 1024;

    static final int BATCH_BYTES = 32 * 1024 * 1024;

    public static final Duration FEED_WAIT = Duration.ofSeconds(30);

    public static final int DEFAULT_PAGE_SIZE = 100;

    private Limits() {}

    /** The size of the page that a {@code limit} parameter asks for. */
    public static int pageSize(@Nullable Integer limit) {
        return limit == null ? DEFAULT_PAGE_SIZE : Page.requireSize(limit);
    }
}

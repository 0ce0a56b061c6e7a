package io.ordertimeout.application.delivery;

import io.ordertimeout.application.endpoint.CallTarget;
import io.ordertimeout.application.endpoint.Endpoint;
import io.ordertimeout.domain.event.EventFilter;
import java.time.Duration;
import java.util.List;

/** A receiver behind a URL. It gets one event in each call, at least once. */
public record Webhook(Endpoint endpoint, EventFilter filter, List<Duration> retryDelays) implements Receiver {

    public Webhook {
        retryDelays = RetryDelays.checked(retryDelays);
    }

    @Override
    public CallTarget target() {
        return endpoint;
    }

    @Override
    public int longestList() {
        return 1;
    }

    /** Long, since an instance that takes over too soon repeats the call. */
    @Override
    public Duration lease() {
        return Duration.ofSeconds(10);
    }

    @Override
    public boolean needsWholeEvents() {
        return true;
    }
}

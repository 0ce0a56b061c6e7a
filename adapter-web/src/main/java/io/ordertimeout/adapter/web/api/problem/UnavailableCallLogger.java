package io.ordertimeout.adapter.web.api.problem;

import io.ordertimeout.domain.change.StoreUnavailableException;
import io.ordertimeout.domain.change.UnavailableReason;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs the calls that get 503: for each reason at most one line in ten seconds, so that an outage floods no log. */
final class UnavailableCallLogger {
    private static final Logger LOG = LoggerFactory.getLogger(UnavailableCallLogger.class);
    private static final long INTERVAL_NANOS = Duration.ofSeconds(10).toNanos();

    private final Map<UnavailableReason, Long> loggedAt = new EnumMap<>(UnavailableReason.class);

    synchronized void log(StoreUnavailableException failure) {
        long now = System.nanoTime();
        Long earlier = loggedAt.get(failure.reason());
        if (earlier == null || now - earlier > INTERVAL_NANOS) {
            loggedAt.put(failure.reason(), now);
            LOG.warn(
                    "A call got 503. {}. The metric order_timeout_unavailable_total counts every one",
                    failure.getMessage());
        }
    }
}

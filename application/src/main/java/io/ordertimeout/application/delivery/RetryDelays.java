package io.ordertimeout.application.delivery;

import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.domain.value.Durations;
import io.ordertimeout.domain.value.InvalidValueException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** When a delivery that has failed is tried again. */
public final class RetryDelays {

    /**
     * For the first ten minutes each wait, jitter included, is under 15 s or half of the time that has passed. So events
     * arrive soon after a short outage. The rest stretches the whole to about three days.
     */
    public static final List<Duration> DEFAULT = Stream.of(
                    "5s,10s,10s,10s,10s,15s,20s,30s,40s,1m,1m,90s,2m,3m,10m,30m,2h,5h,10h,14h,20h,24h".split(","))
            .map(delay -> Durations.parse("retry-delays", delay))
            .toList();

    private static final Duration LONGEST_RETRY_AFTER = Duration.ofDays(1);

    private RetryDelays() {}

    public static List<Duration> checked(List<Duration> delays) {
        if (delays.isEmpty()) {
            throw new InvalidValueException("retry-delays", "must have at least one delay");
        }
        return delays.stream()
                .map(delay -> Durations.requirePositive("retry-delays", delay))
                .toList();
    }

    static OutboxRow afterFailure(List<Duration> delays, OutboxRow row, CallResult.Failed<?> failure, Instant now) {
        if (row.attempts() >= delays.size()) {
            return row.failed(failure.error(), null);
        }
        long planned = delays.get(row.attempts()).toMillis();
        // Up to a fifth longer, so that events which failed together do not return together.
        long jittered = planned + ThreadLocalRandom.current().nextLong(planned / 5 + 1);
        long asked = Collections.min(List.of(failure.retryAfter(), LONGEST_RETRY_AFTER))
                .toMillis();
        return row.failed(failure.error(), now.plusMillis(Math.max(jittered, asked)));
    }
}

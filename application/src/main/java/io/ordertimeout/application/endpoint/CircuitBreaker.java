package io.ordertimeout.application.endpoint;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Slows the calls to one endpoint while all of them fail. While it is open, it lets single probe calls through. The gap
 * between two probes is a fiftieth of the time that the endpoint has been failing, so an outage of an hour costs some
 * hundred calls, and its end is noticed soon. One success closes it, so a few bad events among good ones never open it.
 */
public final class CircuitBreaker {
    static final int FAILURES_TO_OPEN = 20;
    private static final int MOST_FAILURES_PER_CALL = 4;
    private static final Logger LOG = LoggerFactory.getLogger(CircuitBreaker.class);
    private static final Duration SHORTEST_GAP = Duration.ofMillis(20);
    /** The longest that an event waits because of the Retry-After that others got. */
    private static final Duration LONGEST_HOLD = Duration.ofMinutes(1);

    private final String name;
    private final Duration longestGap;
    private final Clock clock;
    private int failures;
    private Instant failingSince = Instant.EPOCH;
    private Instant nextProbe = Instant.EPOCH;
    private Instant retryAfterEnd = Instant.EPOCH;
    private Instant heldUntil = Instant.EPOCH;

    public CircuitBreaker(String name, Duration longestGap, Clock clock) {
        this.name = name;
        this.longestGap = longestGap;
        this.clock = clock;
    }

    public synchronized boolean isOpen() {
        return failures >= FAILURES_TO_OPEN || heldUntil.isAfter(clock.instant());
    }

    /** How long until the next call may be made. */
    public synchronized Duration remaining() {
        Instant now = clock.instant();
        Instant free = Collections.max(List.of(now, heldUntil, failures >= FAILURES_TO_OPEN ? nextProbe : now));
        return Duration.between(now, free);
    }

    /** Whether a call may be made now. While the breaker is open, that call is the probe. */
    synchronized boolean tryAcquire() {
        if (!isOpen()) {
            return true;
        }
        if (!remaining().isZero()) {
            return false;
        }
        Instant now = clock.instant();
        Duration gap = Collections.max(
                List.of(SHORTEST_GAP, Duration.between(failingSince, now).dividedBy(50)));
        nextProbe = now.plus(Collections.min(List.of(gap, longestGap)));
        return true;
    }

    /** A failed list counts for several events, but for few, since it may hold one bad event among good ones. */
    synchronized void record(CallResult<?> result, int events) {
        if (!(result instanceof CallResult.Failed<?> failed)) {
            if (failures >= FAILURES_TO_OPEN) {
                LOG.info("{} answers again", name);
            }
            failures = 0;
            return;
        }
        Instant now = clock.instant();
        if (failures == 0) {
            failingSince = now;
        }
        int before = failures;
        failures += Math.min(events, MOST_FAILURES_PER_CALL);
        if (before < FAILURES_TO_OPEN && failures >= FAILURES_TO_OPEN) {
            LOG.warn("Every call to {} fails ({}), so calls are slowed", name, failed.error());
        }
        if (!failed.retryAfter().isZero()) {
            applyRetryAfter(now, now.plus(Collections.min(List.of(failed.retryAfter(), LONGEST_HOLD))));
        }
    }

    /** One Retry-After may be about its event alone. A second while the first still runs is about the endpoint. */
    private void applyRetryAfter(Instant now, Instant until) {
        if (now.isBefore(retryAfterEnd) && until.isAfter(heldUntil)) {
            heldUntil = until;
        }
        retryAfterEnd = until;
    }

    /** Closes it, because an operator says that the endpoint is fixed. */
    public synchronized void reset() {
        failures = 0;
        retryAfterEnd = Instant.EPOCH;
        heldUntil = Instant.EPOCH;
    }
}

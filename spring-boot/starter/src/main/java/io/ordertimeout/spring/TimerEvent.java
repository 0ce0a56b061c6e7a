package io.ordertimeout.spring;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A timer has fired.
 *
 * @param eventId the same on every attempt, so it serves as an idempotency key for a call to another system
 */
public record TimerEvent(String eventId, Instant timestamp, TimerInfo timer) {

    /** Short for {@code timer().key()}. */
    public String key() {
        return timer.key();
    }

    /** Short for {@code timer().payload()}. */
    public @Nullable String payload() {
        return timer.payload();
    }
}

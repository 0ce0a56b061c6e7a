package io.ordertimeout.spring;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs an {@link OnTimer} handler later. Inject it. A timer is named by its kind, which says what to do, and its key,
 * which says for whom. Calls join transactions and fail as those of {@link OrderTimeouts} do.
 *
 * <p>A payload is a {@code Map}, a record or bean, or JSON text: a JSON object of at most 8 KiB.
 */
public interface Timers {

    /** Creates the timer, or sets it anew even if it has fired. */
    default TimerInfo set(String kind, String key, Duration delay) {
        return set(kind, key, delay, null);
    }

    /** The same, with a payload for the handler. */
    TimerInfo set(String kind, String key, Duration delay, @Nullable Object payload);

    /** The same, for an instant. */
    default TimerInfo set(String kind, String key, Instant fireAt) {
        return set(kind, key, fireAt, null);
    }

    /** The same, for an instant and with a payload. */
    TimerInfo set(String kind, String key, Instant fireAt, @Nullable Object payload);

    /** Creates the timer unless it exists or has fired, and says whether it did. So a job that runs twice sends once. */
    default boolean setIfAbsent(String kind, String key, Duration delay) {
        return setIfAbsent(kind, key, delay, null);
    }

    /** The same, with a payload for the handler. */
    boolean setIfAbsent(String kind, String key, Duration delay, @Nullable Object payload);

    /** The same, for an instant. */
    default boolean setIfAbsent(String kind, String key, Instant fireAt) {
        return setIfAbsent(kind, key, fireAt, null);
    }

    /** The same, for an instant and with a payload. */
    boolean setIfAbsent(String kind, String key, Instant fireAt, @Nullable Object payload);

    /** Says whether the timer is now cancelled: false if it has fired, or was never set. */
    boolean cancel(String kind, String key);

    /** The timer as the caller's transaction sees it. */
    Optional<TimerInfo> find(String kind, String key);
}

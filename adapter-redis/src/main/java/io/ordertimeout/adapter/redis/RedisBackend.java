package io.ordertimeout.adapter.redis;

import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.alarm.TimeoutPort;
import java.time.Clock;

/**
 * Makes the Redis backend. This class and {@link RedisSettings} load without Lettuce, which is needed only to construct
 * the settings or a backend.
 */
public final class RedisBackend {
    public static final String NAME = "redis";

    private RedisBackend() {}

    /** A backend that connects once it is started. */
    public static TimeoutPort create(RedisSettings settings, AlarmSource source, Clock clock) {
        return new RedisTimeouts(settings, source, clock);
    }
}

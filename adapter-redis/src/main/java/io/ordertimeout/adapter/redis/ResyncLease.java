package io.ordertimeout.adapter.redis;

import io.lettuce.core.ScriptOutputType;
import java.time.Duration;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Lets one instance resync at a time, through one key, the marker. Without a TTL, the marker says that Redis holds every
 * alarm. An instance that finds it missing sets it with a TTL, resyncs, and then removes the TTL. If that instance dies
 * halfway, the marker expires and another one begins.
 */
final class ResyncLease {
    private static final LuaScript ACQUIRE = new LuaScript("acquire-lease.lua", ScriptOutputType.BOOLEAN);
    private static final LuaScript RENEW = new LuaScript("renew-lease.lua", ScriptOutputType.BOOLEAN);
    private static final String LEASE_MILLIS =
            Long.toString(Duration.ofSeconds(5).toMillis());

    private final String token = UUID.randomUUID().toString();
    private final String[] markerAndDeadlines;
    private final String[] marker;

    ResyncLease(KeyNames keys) {
        this.markerAndDeadlines = Stream.concat(Stream.of(keys.resyncMarker()), keys.deadlineSets().stream())
                .toArray(String[]::new);
        this.marker = new String[] {keys.resyncMarker()};
    }

    /** Whether this instance now holds the lease. With {@code startOver} it takes it from any other. */
    boolean acquire(RedisConnections redis, boolean startOver) {
        return RedisFutures.<Boolean>await(
                ACQUIRE.run(redis, markerAndDeadlines, token, LEASE_MILLIS, Boolean.toString(startOver)));
    }

    /** Whether this instance still holds the lease. */
    boolean renew(RedisConnections redis) {
        return RedisFutures.<Boolean>await(RENEW.run(redis, marker, token, "PX", LEASE_MILLIS));
    }

    /** Records that Redis holds every alarm, unless another instance has taken the lease. */
    void complete(RedisConnections redis) {
        RedisFutures.await(RENEW.run(redis, marker, token));
    }
}

package io.ordertimeout.adapter.redis;

import static io.ordertimeout.adapter.redis.RedisConnections.await;
import static io.ordertimeout.adapter.redis.RedisConnections.awaitAll;

import io.lettuce.core.SetArgs;
import io.ordertimeout.domain.alarm.AlarmKind;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Tests that each master sends expiry notifications and still has its data. It does so by using keys, since
 * {@code CONFIG} and {@code INFO} may be refused, or wrong: a canary key is made to expire, and a witness key that
 * never expires must still be there.
 */
final class KeyspaceProbe {

    private static final int FIRST_CLOCK_READINGS = 5;
    private static final long CANARY_LIFE_MILLIS = 1;

    private final KeyNames keys;
    private final ExpiredKeys expiredKeys;
    private final RedisClock clock;
    private final Runnable requestResync;

    KeyspaceProbe(KeyNames keys, ExpiredKeys expiredKeys, RedisClock clock, Runnable requestResync) {
        this.keys = keys;
        this.expiredKeys = expiredKeys;
        this.clock = clock;
        this.requestResync = requestResync;
    }

    /** Subscribes on new connections and reads Redis's clock. Alarms may have been lost while there were none. */
    void prepare(RedisConnections redis) {
        redis.subscribe();
        List<String> routingKey = List.of(keys.deadlineSet(AlarmKind.DEADLINE));
        for (int i = 0; i < FIRST_CLOCK_READINGS; i++) {
            Instant asked = clock.now();
            clock.observe(asked, LuaScript.TIME.<Long>run(redis, routingKey));
        }
        redis.detectSharding(keys::witness);
        requestResync.run();
    }

    /** A command that failed may have been writing alarms, or have claimed some that then did not fire. */
    void recoveredFromErrors() {
        requestResync.run();
    }

    /** Whether every master sends notifications, if need be after subscribing again. A flushed one causes a resync. */
    boolean check(RedisConnections redis) {
        expiredKeys.forgetOld();
        List<String> hashTags = redis.hashTags();
        for (String hashTag : hashTags) {
            if (await(redis.commands().set(keys.witness(hashTag), "1", SetArgs.Builder.nx())) != null) {
                requestResync.run();
            }
        }
        List<String> canaries = hashTags.stream().map(keys::canary).toList();
        if (notifiesOf(redis, canaries)) {
            return true;
        }
        redis.subscribe();
        return notifiesOf(redis, canaries);
    }

    private boolean notifiesOf(RedisConnections redis, List<String> canaries) {
        awaitAll(canaries.stream()
                .map(canary -> redis.commands().set(canary, "1", SetArgs.Builder.px(CANARY_LIFE_MILLIS))));
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(CANARY_LIFE_MILLIS + 2));
        // Looking an overdue key up makes Redis expire it now.
        awaitAll(canaries.stream().map(redis.commands()::exists));
        redis.awaitNotifications();
        return expiredKeys.consume(canaries).missing().isEmpty();
    }
}

package io.ordertimeout.adapter.redis;

import io.ordertimeout.adapter.redis.testing.RedisServer;
import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.alarm.TimeoutPort;
import io.ordertimeout.domain.alarm.TurnTakingContract;
import java.time.Clock;
import org.junit.jupiter.api.AutoClose;

class RedisTurnTakingTest extends TurnTakingContract {

    @AutoClose
    private final RedisServer redis = RedisServer.start();

    @Override
    protected TimeoutPort newBackend(AlarmSource source, Clock clock) {
        return RedisBackend.create(new RedisSettings(redis.url(), BackendFixture.PREFIX, true), source, clock);
    }
}

package io.ordertimeout.adapter.redis;

import io.ordertimeout.adapter.redis.testing.RedisServer;
import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.alarm.TimeoutPort;
import io.ordertimeout.domain.alarm.TimeoutPortContract;
import java.time.Clock;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;

class RedisContractTest extends TimeoutPortContract {
    @AutoClose
    private static final RedisServer REDIS = RedisServer.start();

    @Override
    protected TimeoutPort newBackend(AlarmSource source, Clock clock) {
        return RedisBackend.create(new RedisSettings(REDIS.url(), UUID.randomUUID() + ":", true), source, clock);
    }

    @Override
    protected String name() {
        return "redis";
    }
}

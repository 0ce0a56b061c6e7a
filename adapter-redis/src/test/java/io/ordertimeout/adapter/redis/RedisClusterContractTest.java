package io.ordertimeout.adapter.redis;

import io.ordertimeout.adapter.redis.testing.RedisCluster;
import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.alarm.TimeoutPort;
import io.ordertimeout.domain.alarm.TimeoutPortContract;
import java.time.Clock;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;

class RedisClusterContractTest extends TimeoutPortContract {
    @AutoClose
    private static final RedisCluster CLUSTER = RedisCluster.start();

    @Override
    protected TimeoutPort newBackend(AlarmSource source, Clock clock) {
        return RedisBackend.create(new RedisSettings(CLUSTER.url(), UUID.randomUUID() + ":", true), source, clock);
    }

    @Override
    protected String name() {
        return "redis";
    }
}

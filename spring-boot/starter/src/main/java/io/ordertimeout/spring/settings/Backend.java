package io.ordertimeout.spring.settings;

import io.ordertimeout.adapter.delayqueue.DelayQueueBackend;
import io.ordertimeout.adapter.polling.PollingBackend;
import io.ordertimeout.adapter.redis.RedisBackend;
import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.alarm.TimeoutPort;
import java.time.Clock;
import java.util.Optional;

/** The one switch between backends. A new one is one more line. */
public enum Backend {
    REDIS(
            RedisBackend.NAME,
            (settings, database, source, clock) ->
                    RedisBackend.create(settings.redis().toSettings(database), source, clock)),
    DELAY_QUEUE(DelayQueueBackend.NAME, (settings, database, source, clock) -> DelayQueueBackend.create(source, clock)),
    POLLING(
            PollingBackend.NAME,
            (settings, database, source, clock) ->
                    PollingBackend.create(settings.polling().interval(), source, clock));

    @FunctionalInterface
    private interface Factory {
        TimeoutPort create(OrderTimeoutProperties settings, Optional<String> database, AlarmSource source, Clock clock);
    }

    private final String label;

    @SuppressWarnings("ImmutableEnumChecker") // The factories hold no state.
    private final Factory factory;

    Backend(String label, Factory factory) {
        this.label = label;
        this.factory = factory;
    }

    /** Its name in {@code firedBy} and the settings: the constant's name in small letters, with dashes. */
    public String label() {
        return label;
    }

    /** {@code database} names the engine's, where a shop has several. */
    public TimeoutPort create(
            OrderTimeoutProperties settings, Optional<String> database, AlarmSource source, Clock clock) {
        return factory.create(settings, database, source, clock);
    }
}

package io.ordertimeout.adapter.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.domain.alarm.Alarm;
import io.ordertimeout.domain.alarm.AlarmKey;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.alarm.TimeoutPort;
import io.ordertimeout.domain.testing.FakeAlarmSource;
import io.ordertimeout.domain.testing.RecordingHandler;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** A database and the instances on it. There is no sweep, so whatever finishes was fired by the Redis backend. */
public final class BackendFixture implements AutoCloseable {
    public static final String PREFIX = "order-timeout:";
    static final Duration HOUR = Duration.ofHours(1);
    static final Duration SOON = Duration.ofMillis(300);

    public final FakeAlarmSource rows = new FakeAlarmSource();
    private final List<Instance> instances = new ArrayList<>();
    private final Clock clock;

    public BackendFixture() {
        this(Clock.systemUTC());
    }

    BackendFixture(Clock clock) {
        this.clock = clock;
    }

    public static ConditionFactory eventually() {
        return Awaitility.await().dontCatchUncaughtExceptions().atMost(Duration.ofSeconds(45));
    }

    static String keyOf(Alarm order) {
        return PREFIX + "order:" + order.key().id();
    }

    public Instance start(String url) {
        return start(new RedisSettings(url, PREFIX, true), rows);
    }

    public Instance start(RedisSettings settings, AlarmSource source) {
        Instance instance = new Instance(RedisBackend.create(settings, source, clock));
        instances.add(instance);
        instance.port.start(instance.handler);
        return instance;
    }

    /** Commits orders that share a deadline, and schedules nothing. */
    public List<Alarm> commit(int count, Duration timeout) {
        String batch = UUID.randomUUID().toString().substring(0, 8);
        Instant at = clock.instant().plus(timeout);
        List<Alarm> orders = IntStream.range(0, count)
                .mapToObj(i -> new Alarm(AlarmKey.order(batch + "-" + i), AlarmKind.DEADLINE, at))
                .toList();
        rows.put(orders);
        return orders;
    }

    public void awaitFired(List<Alarm> alarms) {
        eventually()
                .untilAsserted(() -> assertThat(alarms.stream()
                                .filter(alarm -> rows.holds(alarm.key()))
                                .count())
                        .as("alarms not fired")
                        .isZero());
    }

    @Override
    public void close() {
        instances.forEach(instance -> instance.port.close());
    }

    public final class Instance {
        public final TimeoutPort port;
        public final RecordingHandler handler;

        private Instance(TimeoutPort port) {
            this.port = port;
            this.handler = new RecordingHandler(rows, port, clock);
        }

        public List<Alarm> place(int count, Duration timeout) {
            List<Alarm> orders = commit(count, timeout);
            port.schedule(orders);
            return orders;
        }

        void pay(List<Alarm> orders) {
            List<AlarmKey> keys = orders.stream().map(Alarm::key).toList();
            rows.remove(keys);
            port.unschedule(keys);
        }

        /** Waits until it is healthy and has fired new orders. */
        public Instance awaitWorking() {
            awaitFired(place(50, SOON));
            eventually().untilAsserted(() -> assertThat(port.health()).isEmpty());
            return this;
        }

        public HealthIssue awaitHealthIssue(String code) {
            return eventually()
                    .until(
                            port::health,
                            health -> health.map(HealthIssue::code).orElse("").equals(code))
                    .orElseThrow();
        }
    }
}

package io.ordertimeout.adapter.redis;

import static io.ordertimeout.adapter.redis.BackendFixture.HOUR;
import static io.ordertimeout.adapter.redis.BackendFixture.PREFIX;
import static io.ordertimeout.adapter.redis.BackendFixture.SOON;
import static io.ordertimeout.adapter.redis.BackendFixture.eventually;
import static io.ordertimeout.adapter.redis.BackendFixture.keyOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.redis.BackendFixture.Instance;
import io.ordertimeout.adapter.redis.testing.RedisServer;
import io.ordertimeout.domain.alarm.Alarm;
import io.ordertimeout.domain.alarm.AlarmKey;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.DueAlarmHandler;
import io.ordertimeout.domain.alarm.TimeoutPort;
import io.ordertimeout.domain.testing.StalledHandler;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FiringTest {
    @AutoClose
    private final BackendFixture fixture = new BackendFixture();

    @AutoClose
    private final RedisServer redis = RedisServer.start();

    @Test
    void keepsAKeyWithATtlUntilTheOrderIsPaid() {
        Instance instance = fixture.start(redis.url()).awaitWorking();
        List<Alarm> order = instance.place(1, HOUR);
        instance.port.schedule(List.of(new Alarm(
                AlarmKey.timer("welcome/u42"), AlarmKind.TIMER, order.get(0).at())));

        for (String key : List.of(keyOf(order.get(0)), PREFIX + "timer:welcome/u42")) {
            eventually()
                    .untilAsserted(() ->
                            assertThat(Long.parseLong(redis.run("ttl", key))).isBetween(3_500L, 3_600L));
        }
        instance.pay(order);

        eventually().until(() -> redis.run("exists", keyOf(order.get(0))).equals("0"));
        assertThat(redis.run("zscore", PREFIX + "{alarms}:deadlines", keyOf(order.get(0))))
                .isEmpty();
    }

    @Test
    void movesAnOrderBetweenTheSetsAsItsAlarmChangesKind() {
        Instance instance = fixture.start(redis.url()).awaitWorking();
        Alarm deadline = instance.place(1, HOUR).get(0);
        Callable<List<String>> holdingSets = () -> Stream.of("deadlines", "deadlines:reminder")
                .filter(set -> !redis.run("zscore", PREFIX + "{alarms}:" + set, keyOf(deadline))
                        .isEmpty())
                .toList();
        eventually().until(holdingSets, List.of("deadlines")::equals);

        List<Alarm> reminder = List.of(new Alarm(deadline.key(), AlarmKind.REMINDER, deadline.at()));
        fixture.rows.put(reminder);
        instance.port.schedule(reminder);
        eventually().until(holdingSets, List.of("deadlines:reminder")::equals);

        instance.pay(reminder);
        eventually().until(holdingSets, List::isEmpty);
    }

    /** Redis by itself would take some eight minutes to find them. */
    @Test
    void firesAmongAHundredThousandForeignKeys() {
        redis.run("eval", "for i = 1, 100000 do redis.call('set', 'session:' .. i, 1, 'ex', 3600) end", "0");
        Instance instance = fixture.start(redis.url()).awaitWorking();

        List<Alarm> orders = instance.place(1_000, Duration.ofSeconds(1));

        fixture.awaitFired(orders);
        assertThat(instance.handler.fired())
                .filteredOn(fired -> fired.key().equals(orders.get(0).key()))
                .allMatch(fired -> !fired.at().isBefore(orders.get(0).at()));
    }

    @Test
    void ignoresForeignKeysThatExpire() {
        Instance instance = fixture.start(redis.url()).awaitWorking();
        for (String key : List.of("order:abc", "test-name", PREFIX + "order:nobody", PREFIX + "timer:", "订单")) {
            redis.run("set", key, "1", "px", "1");
        }
        eventually().until(() -> redis.run("exists", PREFIX + "order:nobody").equals("0"));

        instance.awaitWorking();

        assertThat(instance.handler.keys()).hasSize(100);
    }

    @Test
    void threeInstancesFireEachAlarmOnce() {
        List<Instance> instances = Stream.generate(
                        () -> fixture.start(redis.url()).awaitWorking())
                .limit(3)
                .toList();
        eventually().until(() -> redis.run("ttl", PREFIX + "{alarms}:marker").equals("-1"));
        int before = firedCount(instances);

        List<Alarm> orders = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            orders.addAll(instances.get(i % 3).place(10, SOON.plusMillis(5L * i)));
        }

        fixture.awaitFired(orders);
        eventually()
                .during(SOON)
                .untilAsserted(() -> assertThat(firedCount(instances) - before).isEqualTo(1_000));
    }

    @Test
    void firesWhatAnInstanceScheduledBeforeItEnded() {
        Instance survivor = fixture.start(redis.url()).awaitWorking();
        Instance leaving = fixture.start(redis.url()).awaitWorking();
        List<Alarm> orders = leaving.place(200, Duration.ofSeconds(3));

        leaving.port.close();

        fixture.awaitFired(orders);
        assertThat(survivor.handler.keys())
                .containsAll(orders.stream().map(Alarm::key).toList());
    }

    @Test
    void keepsTwoPrefixesApartThoughOneExtendsTheOther() {
        try (BackendFixture other = new BackendFixture()) {
            Instance ours = fixture.start(redis.url());
            Instance theirs = other.start(new RedisSettings(redis.url(), PREFIX + "order:", true), other.rows);

            ours.awaitWorking();
            theirs.awaitWorking();
            ours.awaitWorking();

            assertThat(ours.handler.keys()).hasSize(100);
            assertThat(theirs.handler.keys()).hasSize(50);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {-10, 10})
    void firesOnTimeThoughRedisIsMinutesOff(int minutes) {
        try (BackendFixture skewed = new BackendFixture(Clock.offset(Clock.systemUTC(), Duration.ofMinutes(minutes)))) {
            Instance instance = skewed.start(redis.url()).awaitWorking();
            instance.place(1, Duration.ofMinutes(5));
            List<Alarm> due = instance.place(1, Duration.ofSeconds(1));

            skewed.awaitFired(due);

            eventually().until(() -> instance.handler.keys().size() == 51);
            assertThat(instance.handler.fired())
                    .filteredOn(fired -> fired.key().equals(due.get(0).key()))
                    .singleElement()
                    .matches(fired -> !fired.at().isBefore(due.get(0).at()));
        }
    }

    @Test
    void holdsABurstWhileTheHandlerIsBusyAndThenFiresAllThatIsUnpaid() {
        StalledHandler handler = new StalledHandler();
        Instant deadline = Instant.now();
        List<Alarm> burst = IntStream.range(0, 100_000)
                .mapToObj(i -> new Alarm(AlarmKey.order("sale-" + i), AlarmKind.DEADLINE, deadline))
                .toList();
        try (TimeoutPort port =
                RedisBackend.create(new RedisSettings(redis.url(), PREFIX, true), fixture.rows, Clock.systemUTC())) {
            port.schedule(burst);
            port.unschedule(burst.stream().limit(10_000).map(Alarm::key).toList());
            port.start(handler);

            eventually()
                    .during(Duration.ofSeconds(1))
                    .until(() -> handler.backlog(AlarmKind.DEADLINE) > DueAlarmHandler.BUSY_BACKLOG);
            assertThat(handler.backlog(AlarmKind.DEADLINE)).isLessThanOrEqualTo(DueAlarmHandler.BUSY_BACKLOG + 1_000);

            handler.finish(AlarmKind.DEADLINE, 90_000);
            eventually()
                    .during(SOON)
                    .untilAsserted(() ->
                            assertThat(handler.backlog(AlarmKind.DEADLINE)).isZero());
        }
    }

    @Test
    void removesLongOverdueMembersWithoutFiringThem() {
        Instance instance = fixture.start(redis.url()).awaitWorking();
        String deadlines = PREFIX + "{alarms}:deadlines";
        redis.run(
                "eval",
                "for i = 1, 12000 do redis.call('zadd', KEYS[1], i, ARGV[1] .. i) end",
                "1",
                deadlines,
                PREFIX + "order:");

        instance.awaitWorking();

        assertThat(instance.handler.keys()).hasSize(100);
        assertThat(redis.run("zcount", deadlines, "0", "12000")).isEqualTo("0");
    }

    private static int firedCount(List<Instance> instances) {
        return instances.stream()
                .mapToInt(instance -> instance.handler.fired().size())
                .sum();
    }
}

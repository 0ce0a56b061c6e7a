package io.ordertimeout.adapter.redis;

import static io.ordertimeout.adapter.redis.BackendFixture.HOUR;
import static io.ordertimeout.adapter.redis.BackendFixture.SOON;
import static io.ordertimeout.adapter.redis.BackendFixture.eventually;
import static io.ordertimeout.adapter.redis.BackendFixture.keyOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.redis.BackendFixture.Instance;
import io.ordertimeout.adapter.redis.testing.RedisServer;
import io.ordertimeout.domain.alarm.Alarm;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.tcpproxy.TcpProxy;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecoveryTest {
    private static final String UNREACHABLE = "redis_unreachable";

    @AutoClose
    private final BackendFixture fixture = new BackendFixture();

    @AutoClose
    private final RedisServer redis = RedisServer.start();

    @AutoClose
    private final TcpProxy network = TcpProxy.to(redis.port());

    private final String url = "redis://127.0.0.1:" + network.port();

    @Test
    void recoversAfterRedisIsRestartedBare() {
        survives(UNREACHABLE, redis::kill, redis::restart);
    }

    @Test
    @Tag("slow")
    void recoversAfterTheNetworkSwallowsEverything() {
        survives(UNREACHABLE, network::blackHole, network::heal);
    }

    @Test
    void recoversAfterRedisIsFrozen() {
        survives(UNREACHABLE, redis::freeze, redis::thaw);
    }

    @Test
    @Tag("slow")
    void recoversAfterRedisIsTooSlow() {
        survives(UNREACHABLE, () -> network.delay(Duration.ofSeconds(2)), network::heal);
    }

    @Test
    void recoversAfterRedisIsFull() {
        survives("redis_full", () -> configure("maxmemory", "1"), () -> configure("maxmemory", "0"));
    }

    @Test
    void recoversAfterRedisIsAReplica() {
        try (RedisServer master = RedisServer.start()) {
            survives(
                    "redis_read_only",
                    () -> redis.run("replicaof", "127.0.0.1", "" + master.port()),
                    () -> redis.run("replicaof", "no", "one"));
        }
    }

    @Test
    void recoversAfterTheConnectionsAreCut() {
        survives(UNREACHABLE, network::cut, network::heal);
    }

    @Test
    void reportsTheAddressAndACureThatNamesNoSettingWhichAShopMayLack() {
        network.cut();

        HealthIssue issue = fixture.start(url).awaitHealthIssue(UNREACHABLE);

        assertThat(issue.message()).contains(url, "cannot be used");
        assertThat(issue.cure()).contains("Check that Redis runs").doesNotContain("redis.url");
    }

    @Test
    void leavesNoThreadAndNoConnectionOnceClosed() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        Instance instance = fixture.start(url);
        instance.awaitWorking();
        assertThat(threadsSince(before))
                .anyMatch(name -> name.startsWith("order-timeout-lettuce"))
                .noneMatch(name -> name.startsWith("lettuce"));

        instance.port.close();

        eventually()
                .untilAsserted(() -> assertThat(threadsSince(before))
                        .noneMatch(name ->
                                name.startsWith("order-timeout-lettuce") || name.startsWith("order-timeout-redis")));
        eventually()
                .untilAsserted(() -> assertThat(redis.run("client", "list"))
                        .as("only redis-cli itself")
                        .hasLineCount(1));
    }

    @Test
    void startsWithoutRedisAndConnectsOnceItIsThere() {
        redis.kill();
        Instance instance = fixture.start(redis.url());
        List<Alarm> orders = instance.place(50, SOON);
        instance.awaitHealthIssue(UNREACHABLE);

        redis.restart();

        fixture.awaitFired(orders);
        instance.awaitWorking();
    }

    @Test
    void worksThroughASlowNetwork() {
        network.delay(Duration.ofMillis(100));

        assertThat(fixture.start(url).awaitWorking().handler.keys()).hasSize(50);
    }

    @Test
    void firesAlarmsWhoseKeysWereEvicted() {
        Instance instance = fixture.start(url).awaitWorking();
        List<Alarm> orders = instance.place(500, Duration.ofSeconds(3));
        eventually().until(() -> Integer.parseInt(redis.run("dbsize")) > 500);

        configure("maxmemory-policy", "volatile-lru");
        configure("maxmemory", "1");
        eventually().until(() -> Integer.parseInt(redis.run("dbsize")) < 10);
        configure("maxmemory", "0");

        fixture.awaitFired(orders);
    }

    @ParameterizedTest
    @ValueSource(strings = {"config set notify-keyspace-events K", "client kill type pubsub"})
    void firesAlarmsWhoseNotificationsWereLost(String fault) {
        Instance instance = fixture.start(url).awaitWorking();

        redis.run(fault.split(" ", -1));

        instance.awaitWorking();
        assertThat(instance.handler.keys()).hasSize(100);
    }

    private void survives(String healthCode, Runnable fault, Runnable repair) {
        Instance instance = fixture.start(url).awaitWorking();
        List<Alarm> before = instance.place(50, Duration.ofSeconds(2));

        fault.run();
        instance.awaitHealthIssue(healthCode);
        List<Alarm> meanwhile = instance.place(50, SOON);
        List<Alarm> far = instance.place(2, HOUR);
        instance.pay(far.subList(0, 1));
        repair.run();

        fixture.awaitFired(before);
        fixture.awaitFired(meanwhile);
        instance.awaitWorking();
        eventually().until(() -> redis.run("exists", keyOf(far.get(1))).equals("1"));
        assertThat(redis.run("exists", keyOf(far.get(0)))).isEqualTo("0");
    }

    private static List<String> threadsSince(Set<Thread> before) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !before.contains(thread))
                .map(Thread::getName)
                .toList();
    }

    private void configure(String setting, String value) {
        assertThat(redis.run("config", "set", setting, value)).isEqualTo("OK");
    }
}

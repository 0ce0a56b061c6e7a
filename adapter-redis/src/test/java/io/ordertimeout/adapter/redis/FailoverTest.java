package io.ordertimeout.adapter.redis;

import static io.ordertimeout.adapter.redis.BackendFixture.HOUR;
import static io.ordertimeout.adapter.redis.BackendFixture.PREFIX;
import static io.ordertimeout.adapter.redis.BackendFixture.SOON;
import static io.ordertimeout.adapter.redis.BackendFixture.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.redis.BackendFixture.Instance;
import io.ordertimeout.adapter.redis.testing.RedisCluster;
import io.ordertimeout.adapter.redis.testing.RedisSentinel;
import io.ordertimeout.adapter.redis.testing.RedisServer;
import io.ordertimeout.domain.alarm.Alarm;
import io.ordertimeout.domain.testing.ServerProcess;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class FailoverTest {
    @AutoClose
    private final BackendFixture fixture = new BackendFixture();

    @Test
    void followsTheSentinelsToANewMaster() {
        try (RedisSentinel group = RedisSentinel.start()) {
            Instance instance = fixture.start(group.url()).awaitWorking();
            List<Alarm> before = instance.place(100, Duration.ofSeconds(2));

            group.master().kill();
            List<Alarm> meanwhile = instance.place(100, SOON);

            fixture.awaitFired(before);
            fixture.awaitFired(meanwhile);
            instance.awaitWorking();
            assertSentNotifications(group.replica());
        }
    }

    @Test
    void givesTheSentinelsTheirOwnPassword() {
        try (RedisSentinel group = RedisSentinel.start()) {
            group.sentinel().run("acl", "setuser", "default", ">p@ss+1");
            fixture.start(group.url()).awaitHealthIssue("redis_refused");

            Instance instance = fixture.start(group.url().replace("#", "?sentinelPassword=p%40ss+1#"));

            assertThat(instance.awaitWorking().handler.keys()).hasSize(50);
        }
    }

    @Test
    void signsInToSeveralSentinelsAsTheirOwnUser() {
        try (RedisSentinel group = RedisSentinel.start()) {
            group.master().run("acl", "setuser", "shop", "on", ">p@ss", "~*", "&*", "+@all");
            group.sentinel().run("acl", "setuser", "watcher", "on", ">secret", "+@all");
            group.sentinel().run("acl", "setuser", "default", "off");
            String url =
                    "redis-sentinel://shop:p%%40ss@127.0.0.1:%d,127.0.0.1:%d?sentinelUsername=watcher&sentinelPassword=secret#shop"
                            .formatted(
                                    ServerProcess.freePort(), group.sentinel().port());

            fixture.start(url).awaitWorking();

            assertThat(group.master().run("client", "list")).contains("user=shop");
        }
    }

    @Test
    void findsAClusterThoughTheFirstNodeInTheUrlIsDown() {
        try (RedisCluster cluster = RedisCluster.start()) {
            String url = "redis://127.0.0.1:%d,127.0.0.1:%d"
                    .formatted(ServerProcess.freePort(), cluster.node(1).port());

            assertThat(fixture.start(url).awaitWorking().handler.keys()).hasSize(50);
        }
    }

    @Test
    void subscribesToEveryMasterOfAClusterThoughTheNodeInTheUrlFails() {
        try (RedisCluster cluster = RedisCluster.start()) {
            RedisServer replica = cluster.addReplicaOf(cluster.node(0));
            Instance instance = fixture.start(cluster.url()).awaitWorking();
            List<Alarm> orders = instance.place(300, Duration.ofSeconds(2));

            cluster.node(0).kill();

            fixture.awaitFired(orders);
            instance.awaitWorking();
            Stream.of(replica, cluster.node(1), cluster.node(2)).forEach(FailoverTest::assertSentNotifications);
        }
    }

    @Test
    @Tag("slow")
    void followsSlotsToANewMasterAndRestoresOneThatIsFlushed() {
        try (RedisCluster cluster = RedisCluster.start()) {
            RedisServer newcomer = cluster.addNode();
            List<RedisServer> masters = List.of(cluster.node(0), cluster.node(1), cluster.node(2), newcomer);
            masters.forEach(
                    master -> DocumentedUser.addTo(master, "+config|get", "+config|set", "+cluster|nodes", "+asking"));
            Instance instance =
                    fixture.start(DocumentedUser.urlOf(cluster.node(1))).awaitWorking();
            List<Alarm> far = instance.place(2_000, HOUR);
            List<Alarm> orders = new ArrayList<>();
            for (int i = 0; i < 30; i++) {
                orders.addAll(instance.place(100, Duration.ofMillis(100L * i)));
            }

            cluster.reshard(cluster.node(0), newcomer, 300);

            fixture.awaitFired(orders);
            fixture.awaitFired(instance.place(2_000, SOON));
            assertSentNotifications(newcomer);

            newcomer.run("flushall");
            eventually().untilAsserted(() -> assertThat(orderKeysOn(masters)).isEqualTo(far.size()));
            instance.pay(far);
            eventually().untilAsserted(() -> assertThat(orderKeysOn(masters)).isZero());
        }
    }

    private static long orderKeysOn(List<RedisServer> masters) {
        return masters.stream()
                .flatMap(master -> master.run("keys", PREFIX + "order:*").lines())
                .count();
    }

    private static void assertSentNotifications(RedisServer master) {
        assertThat(master.run("pubsub", "numsub", "__keyevent@0__:expired")).endsWith("\n1");
        assertThat(master.run("info", "stats")).containsPattern("expired_keys:[1-9]");
    }
}

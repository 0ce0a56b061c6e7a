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
import io.ordertimeout.domain.alarm.HealthIssue;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AccessTest {
    private static final String FLAGS = "--notify-keyspace-events";

    @AutoClose
    private final BackendFixture fixture = new BackendFixture();

    @AutoClose
    private RedisServer redis;

    @Test
    void keepsOtherFlags() {
        redis = RedisServer.start(FLAGS, "Kl");

        fixture.start(redis.url()).awaitWorking();

        assertThat(flags().split("", -1)).contains("K", "l", "E", "x");
    }

    @Test
    void worksWithoutConfigWhereTheFlagsArePreset() {
        redis = RedisServer.start(FLAGS, "AE", "--rename-command", "CONFIG", "", "--rename-command", "INFO", "");

        assertThat(fixture.start(redis.url()).awaitWorking().handler.keys()).hasSize(50);
    }

    @Test
    void namesTheSettingAndFiresNothingUntilItIsMade() {
        redis = RedisServer.start("--rename-command", "CONFIG", "PROVIDERS-CONFIG");
        Instance instance = fixture.start(redis.url());
        List<Alarm> orders = instance.place(50, Duration.ZERO);

        assertThat(instance.awaitHealthIssue("redis_no_notifications").cure()).contains("notify-keyspace-events", "Ex");
        assertThat(instance.handler.fired()).isEmpty();

        redis.run("PROVIDERS-CONFIG", "set", "notify-keyspace-events", "Ex");
        fixture.awaitFired(orders);
        instance.awaitWorking();
    }

    @Test
    void leavesTheFlagsAloneWhenToldTo() {
        redis = RedisServer.start(FLAGS, "Kl");

        fixture.start(new RedisSettings(redis.url(), PREFIX, false), fixture.rows)
                .awaitHealthIssue("redis_no_notifications");

        assertThat(flags()).doesNotContain("E", "x");
    }

    @Test
    void usesThePasswordAndDatabaseOfTheUrl() {
        redis = RedisServer.start("--requirepass", "p@ss/#1");

        fixture.start(urlAs(":p%40ss%2F%231") + "/5").awaitWorking();

        assertThat(redis.run("-a", "p@ss/#1", "info", "keyspace"))
                .contains("db5:")
                .doesNotContain("db0:");
    }

    @Test
    void signsInAsAUserWhoHasNoPassword() {
        redis = RedisServer.start();
        redis.run("acl", "setuser", "shop", "on", "nopass", "~*", "&*", "+@all");

        fixture.start(urlAs("shop:")).awaitWorking();

        assertThat(redis.run("client", "list")).contains("user=shop");
    }

    @Test
    void reportsAWrongPasswordWithoutRepeatingIt() {
        redis = RedisServer.start("--requirepass", "right");

        HealthIssue issue = fixture.start(urlAs(":hunter2")).awaitHealthIssue("redis_refused");

        assertThat(issue.toString()).contains("WRONGPASS").doesNotContain("hunter2");
    }

    @Test
    void quotesAnErrorDuringTheHandshake() {
        redis = RedisServer.start();

        HealthIssue issue = fixture.start(redis.url() + "/99").awaitHealthIssue("redis_error");

        assertThat(issue.message()).contains("DB index is out of range");
    }

    @Test
    void needsNoMoreThanTheDocumentedAcl() {
        redis = RedisServer.start(FLAGS, "Ex");
        DocumentedUser.addTo(redis);
        List<Alarm> pending = fixture.commit(10, SOON);

        Instance instance = fixture.start(DocumentedUser.urlOf(redis)).awaitWorking();
        List<Alarm> paid = instance.place(1, HOUR);
        eventually().until(() -> redis.run("exists", keyOf(paid.get(0))).equals("1"));
        instance.pay(paid);
        redis.run("zadd", PREFIX + "{alarms}:deadlines", "1", PREFIX + "order:long-overdue");

        fixture.awaitFired(pending);
        instance.awaitWorking();
        assertThat(redis.run("exists", keyOf(paid.get(0)))).isEqualTo("0");
        assertThat(redis.run("ttl", PREFIX + "{alarms}:marker")).isEqualTo("-1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"resetchannels", "-zrange"})
    void reportsAMissingPermission(String revoked) {
        redis = RedisServer.start(FLAGS, "Ex");
        DocumentedUser.addTo(redis, revoked);

        assertThat(fixture.start(DocumentedUser.urlOf(redis))
                        .awaitHealthIssue("redis_refused")
                        .cure())
                .contains("ACL");
    }

    private String urlAs(String credentials) {
        return redis.url().replace("//", "//" + credentials + "@");
    }

    private String flags() {
        return redis.run("config", "get", "notify-keyspace-events")
                .replace("notify-keyspace-events", "")
                .strip();
    }
}

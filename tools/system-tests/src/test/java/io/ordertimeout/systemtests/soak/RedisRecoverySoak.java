package io.ordertimeout.systemtests.soak;

import static io.ordertimeout.adapter.redis.BackendFixture.PREFIX;
import static io.ordertimeout.adapter.redis.BackendFixture.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import io.ordertimeout.adapter.redis.BackendFixture;
import io.ordertimeout.adapter.redis.RedisSettings;
import io.ordertimeout.adapter.redis.testing.RedisServer;
import io.ordertimeout.domain.alarm.Alarm;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.testing.RecordingHandler;
import io.ordertimeout.tcpproxy.TcpProxy;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Asserts the times in which docs/redis.md says that alarms fire again. No sweep runs, so only Redis can fire them. */
class RedisRecoverySoak {
    /** A round that follows a recovery at once meets the periodic checks at their worst moment. */
    private static final int ROUNDS = 3;

    @AutoClose
    private final RedisServer redis = RedisServer.start();

    @AutoClose
    private final TcpProxy network = TcpProxy.to(redis.port());

    @AutoClose
    private final BackendFixture fixture = new BackendFixture();

    private BackendFixture.Instance instance;

    @BeforeEach
    void startInstance() {
        instance = fixture.start("redis://127.0.0.1:" + network.port()).awaitWorking();
    }

    @Test
    void afterARestart() throws IOException {
        assertBound("Restart, cut connection", () -> outage(redis::kill, redis::restart));
    }

    @Test
    void afterSilence() throws IOException {
        assertBound("3 s without an answer", () -> outage(network::blackHole, network::heal));
    }

    @Test
    void afterAFlush() throws IOException {
        assertBound("Flush", () -> {
            awaitResynced();
            List<Alarm> lost = fixture.commit(1, Duration.ZERO);
            redis.run("flushall");
            return lost;
        });
    }

    @Test
    void afterTheFlagsAreSwitchedOff() throws IOException {
        assertBound("Flags switched off", () -> {
            redis.run("config", "set", "notify-keyspace-events", "K");
            return instance.place(1, Duration.ZERO);
        });
    }

    @Test
    void afterTheResyncingInstanceDies() throws IOException {
        assertBound("The resyncing instance dies", () -> {
            awaitResynced();
            UnavailableSource source = new UnavailableSource();
            BackendFixture.Instance dying = fixture.start(new RedisSettings(redis.url(), PREFIX, true), source);
            eventually().untilTrue(source.asked);
            dying.port.close();
            return fixture.commit(1, Duration.ZERO);
        });
    }

    private List<Alarm> outage(Runnable fault, Runnable repair) {
        instance.awaitWorking();
        fault.run();
        instance.awaitHealthIssue("redis_unreachable");
        List<Alarm> meanwhile = instance.place(1, Duration.ZERO);
        repair.run();
        return meanwhile;
    }

    /** The fault returns, as it ends, alarms that are due. */
    private void assertBound(String event, Supplier<List<Alarm>> fault) throws IOException {
        Duration bound = documentedBound(event);
        long slowest = 0;
        for (int round = 0; round < ROUNDS; round++) {
            List<Alarm> due = fault.get();
            Instant ended = Instant.now();
            slowest = Math.max(
                    slowest, Duration.between(ended, awaitFired(due.get(0))).toMillis());
        }
        LimitsReport.add("Redis", "%s: fires again after %,d ms, of %,d allowed", event, slowest, bound.toMillis());
        assertThat(slowest).as("milliseconds until Redis fires again").isLessThanOrEqualTo(bound.toMillis());
    }

    private Instant awaitFired(Alarm alarm) {
        eventually().until(() -> instance.handler.keys().contains(alarm.key()));
        return instance.handler.fired().stream()
                .filter(fired -> fired.key().equals(alarm.key()))
                .map(RecordingHandler.Fired::at)
                .findFirst()
                .orElseThrow();
    }

    private void awaitResynced() {
        eventually().until(() -> redis.run("ttl", PREFIX + "{alarms}:marker").equals("-1"));
    }

    private static Duration documentedBound(String event) {
        Matcher row = Pattern.compile("\\| " + Pattern.quote(event) + " \\|.*\\| (\\d+) s \\|")
                .matcher(contentOf(new File("../../docs/redis.md")));
        assertThat(row.find()).as("the manual has a time for: %s", event).isTrue();
        return Duration.ofSeconds(Long.parseLong(row.group(1)));
    }

    /** Keeps its instance at the start of a resync, with the lease. */
    private static final class UnavailableSource implements AlarmSource {
        final AtomicBoolean asked = new AtomicBoolean();

        @Override
        public Map<AlarmKind, Instant> soonest(Set<AlarmKind> kinds) {
            return Map.of();
        }

        @Override
        public Scan scan(AlarmKind kind, Instant after) {
            return (until, limit) -> {
                asked.set(true);
                throw new IllegalStateException("This instance gets no further");
            };
        }
    }
}

package io.ordertimeout.adapter.redis;

import io.lettuce.core.RedisException;
import io.ordertimeout.application.loop.Loop;
import io.ordertimeout.domain.alarm.HealthIssue;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Owns the connections, and probes Redis every few seconds. A restart, a failover, a broken connection and a timeout
 * are all handled alike: close the connections, open new ones, and resync. An error in a reply leaves them open.
 */
final class ConnectionSupervisor implements AutoCloseable {
    /** Short enough that, if someone turns keyspace notifications off, a probe turns them on again within 3 s. */
    private static final Duration PROBE_INTERVAL = Duration.ofMillis(2_500);

    private static final Duration RETRY_INTERVAL = Duration.ofMillis(500);

    private record Failure(RedisConnections redis, RedisException cause) {}

    private final AtomicReference<@Nullable Failure> reported = new AtomicReference<>();
    private final Loop loop = new Loop("redis-supervisor", this::supervise);
    private final Supplier<RedisConnector> newConnector;
    private final KeyspaceProbe probe;
    private final HealthTracker health;
    private volatile Runnable afterProbe = () -> {};
    private volatile @Nullable RedisConnector connector;
    private volatile @Nullable RedisConnections opened;

    /** The opened connections, once they are prepared. */
    private volatile @Nullable RedisConnections connections;

    private volatile boolean receivesNotifications = true;
    private boolean hadErrors;

    /** The connector is made on the supervisor's thread, since setting Lettuce up would delay the application's start. */
    ConnectionSupervisor(Supplier<RedisConnector> newConnector, KeyspaceProbe probe, String url) {
        this.newConnector = newConnector;
        this.probe = probe;
        this.health = new HealthTracker(url);
    }

    /** {@code afterProbe} runs after each probe that passes. */
    void start(Runnable afterProbe) {
        this.afterProbe = afterProbe;
        loop.start();
    }

    /** Runs one pass of a loop if Redis is connected, and returns the pause before the next. Handles Redis's failures. */
    Duration withConnections(Function<RedisConnections, Duration> pass) {
        RedisConnections redis = connections;
        if (redis == null) {
            return RETRY_INTERVAL;
        }
        try {
            return pass.apply(redis);
        } catch (RedisException e) {
            reported.set(new Failure(redis, e));
            loop.wake();
            return RETRY_INTERVAL;
        } catch (RuntimeException e) {
            // A command whose connection was closed meanwhile fails in many ways. That failure is already handled.
            if (redis.equals(connections)) {
                throw e;
            }
            return RETRY_INTERVAL;
        }
    }

    boolean receivesNotifications() {
        return receivesNotifications;
    }

    Optional<HealthIssue> healthIssue() {
        return health.issue();
    }

    @Override
    public void close() {
        loop.close();
        disconnect();
        RedisConnector current = connector;
        connector = null;
        if (current != null) {
            current.close();
        }
    }

    private Duration supervise() {
        try {
            RedisConnections redis = connections;
            Failure failure = reported.getAndSet(null);
            if (failure != null && failure.redis().equals(redis)) {
                throw failure.cause();
            }
            receivesNotifications = probe.check(redis == null ? connect() : redis);
            if (receivesNotifications) {
                health.passed();
                if (hadErrors && health.isStable()) {
                    hadErrors = false;
                    probe.recoveredFromErrors();
                }
                afterProbe.run();
            } else {
                health.failed(FailureKind.NO_NOTIFICATIONS, "a key expired without one");
            }
        } catch (RuntimeException e) {
            FailureKind kind = FailureKind.of(e);
            health.failed(kind, FailureKind.describe(e));
            if (FailureKind.needsNewConnections(e)) {
                disconnect();
            }
            hadErrors = connections != null;
            if (opened == null
                    && kind != FailureKind.UNREACHABLE
                    && health.issue().isPresent()) {
                // The server is reachable but refuses the connection, so retry less often.
                return PROBE_INTERVAL;
            }
        }
        return health.isStable() ? PROBE_INTERVAL : RETRY_INTERVAL;
    }

    private RedisConnections connect() {
        RedisConnector current = connector;
        if (current == null) {
            current = newConnector.get();
            connector = current;
        }
        RedisConnections redis = opened;
        if (redis == null) {
            redis = current.open();
            opened = redis;
        }
        probe.prepare(redis);
        connections = redis;
        return redis;
    }

    private void disconnect() {
        RedisConnections redis = opened;
        connections = null;
        opened = null;
        if (redis != null) {
            redis.close();
        }
    }
}

package io.ordertimeout.compare.servers;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.KeyScanCursor;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.ScanArgs;
import io.lettuce.core.ScanCursor;
import io.lettuce.core.SetArgs;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.protocol.ProtocolVersion;
import io.lettuce.core.pubsub.RedisPubSubAdapter;
import io.lettuce.core.pubsub.StatefulRedisPubSubConnection;
import io.ordertimeout.tcpproxy.TcpProxy;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The comparison's own connection to a Redis, which no fault touches. */
final class RedisAdmin implements AutoCloseable {
    private static final String FLAGS = "notify-keyspace-events";

    private final RedisClient client;
    private final RedisURI uri;
    private final StatefulRedisConnection<String, String> connection;
    private final RedisCommands<String, String> redis;

    RedisAdmin(RedisClient client, String url) {
        this.client = client;
        this.uri = RedisURI.create(url);
        uri.setTimeout(Duration.ofSeconds(10));
        this.connection = client.connect(uri);
        this.redis = connection.sync();
    }

    static RedisClient newClient() {
        RedisClient client = RedisClient.create();
        client.setOptions(
                ClientOptions.builder().protocolVersion(ProtocolVersion.RESP2).build());
        return client;
    }

    /** A way to this server that can be cut. */
    TcpProxy newProxy() {
        return TcpProxy.to(uri.getHost(), uri.getPort());
    }

    /** A field of INFO, or nothing where that is refused. */
    Optional<String> info(String field) {
        try {
            return redis.info()
                    .lines()
                    .filter(line -> line.startsWith(field + ":"))
                    .map(line -> line.substring(field.length() + 1))
                    .findFirst();
        } catch (RedisCommandExecutionException refused) {
            return Optional.empty();
        }
    }

    /** The prefix must hold nothing that a pattern would read as a wildcard. */
    void deleteKeys(String prefix) {
        ScanArgs own = ScanArgs.Builder.matches(prefix + "*").limit(1_000);
        for (ScanCursor cursor = ScanCursor.INITIAL; !cursor.isFinished(); ) {
            KeyScanCursor<String> page = redis.scan(cursor, own);
            if (!page.getKeys().isEmpty()) {
                redis.unlink(page.getKeys().toArray(String[]::new));
            }
            cursor = page;
        }
    }

    /** Adds what is missing of {@code Ex}, as the service would. If it did, returns how to undo that. */
    Optional<Runnable> switchNotificationsOn() {
        try {
            String before = flags();
            if (before.contains("E") && (before.contains("x") || before.contains("A"))) {
                return Optional.empty();
            }
            redis.configSet(FLAGS, before + "Ex");
            String after = flags();
            return Optional.of(() -> {
                // A change that someone else has made since then stays.
                if (flags().equals(after)) {
                    redis.configSet(FLAGS, before);
                }
            });
        } catch (RedisCommandExecutionException refused) {
            return Optional.empty();
        }
    }

    /** Lets this key expire, and says whether that was announced. */
    boolean announcesExpiry(String canary) {
        CompletableFuture<Boolean> announced = new CompletableFuture<>();
        try (StatefulRedisPubSubConnection<String, String> subscriber = client.connectPubSub(uri)) {
            subscriber.addListener(new RedisPubSubAdapter<>() {
                @Override
                public void message(String channel, String key) {
                    if (key.equals(canary)) {
                        announced.complete(true);
                    }
                }
            });
            subscriber.sync().subscribe("__keyevent@" + uri.getDatabase() + "__:expired");
            redis.set(canary, "", SetArgs.Builder.px(1));
            while (redis.exists(canary) > 0) {
                Thread.onSpinWait();
            }
            return announced.completeOnTimeout(false, 3, TimeUnit.SECONDS).join();
        }
    }

    @Override
    public void close() {
        connection.close();
    }

    private String flags() {
        String flags = redis.configGet(FLAGS).get(FLAGS);
        if (flags == null) {
            throw new RedisCommandExecutionException("The server hides " + FLAGS);
        }
        return flags;
    }
}

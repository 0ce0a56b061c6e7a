package io.ordertimeout.adapter.redis;

import static io.ordertimeout.adapter.redis.RedisConnections.await;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.api.async.RedisAsyncCommands;
import io.lettuce.core.pubsub.RedisPubSubAdapter;
import io.lettuce.core.pubsub.StatefulRedisPubSubConnection;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The subscription to one master's expired keys. Each master needs one, as a Cluster does not forward them. */
final class ExpirySubscription implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ExpirySubscription.class);
    private static final String FLAGS = "notify-keyspace-events";

    private final RedisAsyncCommands<String, String> commands;
    private final StatefulRedisPubSubConnection<byte[], byte[]> subscriber;
    private final byte[] channel;
    private final boolean mayConfigure;

    /** {@code onExpired} gets each key's name on Lettuce's event loop, so it must not block. */
    ExpirySubscription(
            RedisAsyncCommands<String, String> commands,
            StatefulRedisPubSubConnection<byte[], byte[]> subscriber,
            int database,
            boolean mayConfigure,
            Consumer<String> onExpired) {
        this.commands = commands;
        this.subscriber = subscriber;
        this.channel = ("__keyevent@" + database + "__:expired").getBytes(UTF_8);
        this.mayConfigure = mayConfigure;
        // Bytes rather than Lettuce's string codec, which would also decode the channel's name for every message.
        subscriber.addListener(new RedisPubSubAdapter<>() {
            @Override
            public void message(byte[] from, byte[] key) {
                onExpired.accept(new String(key, UTF_8));
            }
        });
    }

    /** Subscribes, and switches the server's notifications on if that is allowed. Idempotent. */
    void subscribe() {
        await(subscriber.async().subscribe(channel));
        if (mayConfigure) {
            addFlags();
        }
    }

    RedisFuture<String> ping() {
        return subscriber.async().ping();
    }

    @Override
    public void close() {
        subscriber.close();
    }

    private void addFlags() {
        try {
            String flags = await(commands.configGet(FLAGS)).get(FLAGS);
            if (flags == null) {
                return;
            }
            String missing = (flags.contains("E") ? "" : "E") + (flags.contains("x") || flags.contains("A") ? "" : "x");
            if (!missing.isEmpty()) {
                await(commands.configSet(FLAGS, flags + missing));
            }
        } catch (RedisCommandExecutionException refused) {
            // Usual on managed services, where the flags may be set already. The health probe finds out.
            LOG.debug("Redis refuses CONFIG: {}", refused.getMessage());
        }
    }
}

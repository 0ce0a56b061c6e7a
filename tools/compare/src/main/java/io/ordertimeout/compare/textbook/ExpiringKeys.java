package io.ordertimeout.compare.textbook;

import io.lettuce.core.LettuceFutures;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SetArgs;
import io.lettuce.core.api.async.RedisAsyncCommands;
import io.lettuce.core.pubsub.RedisPubSubAdapter;
import io.lettuce.core.pubsub.StatefulRedisPubSubConnection;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** A Redis key with a TTL for each order, and a listener. Lettuce reconnects and subscribes again by itself. */
public final class ExpiringKeys implements AutoCloseable {
    private final RedisClient client;
    private final RedisAsyncCommands<String, String> commands;
    private final String prefix;
    private final Duration timeout;

    /**
     * The server's notifications must be switched on.
     *
     * @param timeout the longest wait for Redis to answer
     * @param expired gets each order's id on Lettuce's thread, so it must not block
     */
    public ExpiringKeys(String url, String prefix, Duration timeout, Consumer<String> expired) {
        RedisURI uri = RedisURI.create(url);
        this.client = RedisClient.create(uri);
        this.commands = client.connect().async();
        this.prefix = prefix;
        this.timeout = timeout;
        StatefulRedisPubSubConnection<String, String> subscriber = client.connectPubSub();
        subscriber.addListener(new RedisPubSubAdapter<>() {
            @Override
            public void message(String channel, String key) {
                if (key.startsWith(prefix)) {
                    expired.accept(key.substring(prefix.length()));
                }
            }
        });
        subscriber.sync().subscribe("__keyevent@" + uri.getDatabase() + "__:expired");
    }

    /** Sends all the commands before it waits for any, and says whether Redis answered in time. */
    public boolean set(List<OrderToPlace> orders, Function<Instant, SetArgs> expiryForDeadline) {
        RedisFuture<?>[] replies = orders.stream()
                .map(order -> commands.set(prefix + order.id(), "", expiryForDeadline.apply(order.expiresAt())))
                .toArray(RedisFuture<?>[]::new);
        return LettuceFutures.awaitAll(timeout, replies);
    }

    void delete(String id) {
        LettuceFutures.awaitAll(timeout, commands.del(prefix + id));
    }

    @Override
    public void close() {
        client.shutdown();
    }
}

package io.ordertimeout.adapter.redis;

import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Connections to one address: a standalone server, a proxy, or the master that the sentinels named. */
final class SingleMasterConnections implements RedisConnections {
    private static final LuaScript USE_ANY_KEYS = new LuaScript("use-any-keys.lua", ScriptOutputType.INTEGER);

    /** A proxy does not tell which shard has which slot, so the probe tries these tags in the hope of reaching each. */
    private static final List<String> SAMPLE_TAGS =
            IntStream.range(0, 16).mapToObj(n -> "{" + n + "}").toList();

    private final StatefulRedisConnection<String, String> connection;
    private final ExpirySubscription subscription;
    private volatile boolean sharded;

    SingleMasterConnections(StatefulRedisConnection<String, String> connection, ExpirySubscription subscription) {
        this.connection = connection;
        this.subscription = subscription;
    }

    @Override
    public RedisClusterAsyncCommands<String, String> commands() {
        return connection.async();
    }

    @Override
    public List<ExpirySubscription> subscriptions() {
        return List.of(subscription);
    }

    @Override
    public void detectSharding(UnaryOperator<String> keyWithTag) {
        List<String> keys = SAMPLE_TAGS.stream().limit(3).map(keyWithTag).toList();
        try {
            RedisFutures.await(USE_ANY_KEYS.run(this, new String[] {keys.get(0), keys.get(1)}, keys.get(2)));
            sharded = false;
        } catch (RedisCommandExecutionException refused) {
            // Each proxy words this differently. Whatever the error, a command for each key works on any server.
            sharded = true;
        }
    }

    @Override
    public boolean isSharded() {
        return sharded;
    }

    @Override
    public List<String> hashTags() {
        return sharded ? SAMPLE_TAGS : SAMPLE_TAGS.subList(0, 1);
    }

    @Override
    public void close() {
        subscription.close();
        connection.close();
    }
}

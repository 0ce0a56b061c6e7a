package io.ordertimeout.adapter.redis;

import io.lettuce.core.LettuceFutures;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisException;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.cluster.SlotHash;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import io.lettuce.core.cluster.models.partitions.ClusterPartitionParser;
import io.lettuce.core.cluster.models.partitions.Partitions;
import io.lettuce.core.cluster.models.partitions.RedisClusterNode;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Open connections to every master of a Redis: a standalone server, a proxy, the master that the sentinels named, or a Cluster. They never
 * reconnect: after a failure, all are closed and replaced.
 */
final class RedisConnections implements AutoCloseable {

    static final Duration TIMEOUT = Duration.ofSeconds(3);

    /** A proxy does not tell which shard has which slot, so the probe tries these tags in the hope of reaching each. */
    private static final List<String> SAMPLE_TAGS = tags().limit(16).toList();

    private final RedisClusterAsyncCommands<String, String> commands;
    private final List<RedisClusterNode> masters;
    private final Runnable disconnect;
    private final List<ExpirySubscription> subscriptions = new CopyOnWriteArrayList<>();
    private volatile boolean sharded;

    /** {@code masters} is empty unless it is a Cluster. */
    RedisConnections(
            RedisClusterAsyncCommands<String, String> commands, List<RedisClusterNode> masters, Runnable disconnect) {
        this.commands = commands;
        this.masters = masters;
        this.disconnect = disconnect;
    }

    /** Only the backend's own threads wait for Redis, never a request's. */
    static <T> T await(RedisFuture<T> reply) {
        return LettuceFutures.awaitOrCancel(reply, TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Sends all before it waits for any. */
    static void awaitAll(Stream<? extends RedisFuture<?>> replies) {
        replies.toList().forEach(RedisConnections::await);
    }

    static List<RedisClusterNode> slotOwners(Partitions nodes) {
        return nodes.stream()
                .filter(node -> !node.getSlots().isEmpty())
                .sorted(Comparator.comparing(RedisClusterNode::getNodeId))
                .toList();
    }

    /** Commands go to the master that owns their key. */
    RedisClusterAsyncCommands<String, String> commands() {
        return commands;
    }

    /** Each master needs a subscription of its own, since it announces only its own keys. */
    void add(ExpirySubscription subscription) {
        subscriptions.add(subscription);
    }

    void subscribe() {
        subscriptions.forEach(ExpirySubscription::subscribe);
    }

    /**
     * Settles {@link #isSharded}. A proxy looks like one server, but may have a Cluster's rules, which only trying shows.
     *
     * @param keyWithTag names a key that may be read, for a hash tag
     */
    void detectSharding(UnaryOperator<String> keyWithTag) {
        sharded = !masters.isEmpty()
                || !allowsAnyKeys(tags().limit(3).map(keyWithTag).toList());
    }

    /** Whether a command must keep to the keys that it declares, and those to one Cluster slot. */
    boolean isSharded() {
        return sharded;
    }

    /** For each master, a hash tag that puts a key on it. Lettuce follows slots as they move, but a new master needs a new subscription, so then it throws, and all are connected anew. */
    List<String> hashTags() {
        if (masters.isEmpty()) {
            return sharded ? SAMPLE_TAGS : SAMPLE_TAGS.subList(0, 1);
        }
        List<RedisClusterNode> owners = slotOwners(ClusterPartitionParser.parse(await(commands.clusterNodes())));
        // Nodes are equal by their ids.
        if (!owners.equals(masters)) {
            throw new RedisException("The Cluster's masters have changed");
        }
        return owners.stream().map(RedisConnections::tagOn).toList();
    }

    /** Returns once the listener has had every notification that the masters have published so far. */
    void awaitNotifications() {
        // The reply to a PING follows earlier notifications on the wire. But when Lettuce reads them together, it
        // completes the PING before it calls the listener. A second PING is answered only after those calls.
        for (int round = 0; round < 2; round++) {
            awaitAll(subscriptions.stream().map(ExpirySubscription::ping));
        }
    }

    @Override
    public void close() {
        subscriptions.forEach(ExpirySubscription::close);
        disconnect.run();
    }

    private boolean allowsAnyKeys(List<String> keys) {
        try {
            LuaScript.USE_ANY_KEYS.run(this, keys.subList(0, 2), keys.get(2));
            return true;
        } catch (RedisCommandExecutionException refused) {
            // Each proxy words this differently. Whatever the error, a command for each key works on any server.
            return false;
        }
    }

    private static String tagOn(RedisClusterNode master) {
        return tags().filter(tag -> master.hasSlot(SlotHash.getSlot(tag)))
                .findFirst()
                .orElseThrow();
    }

    private static Stream<String> tags() {
        return Stream.iterate(0, n -> n + 1).map(n -> "{" + n + "}");
    }
}

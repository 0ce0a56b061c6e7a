package io.ordertimeout.adapter.redis;

import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import java.util.List;
import java.util.function.UnaryOperator;

/** Open connections to every master of a Redis. They never reconnect: after a failure, all are closed and replaced. */
interface RedisConnections extends AutoCloseable {
    /** Commands go to the master that owns their key. */
    RedisClusterAsyncCommands<String, String> commands();

    /** One for each master. */
    List<ExpirySubscription> subscriptions();

    /**
     * Settles {@link #isSharded}, by trying. A proxy looks like one server, but may have a Cluster's rules.
     *
     * @param keyWithTag names a key that may be read, for a hash tag
     */
    void detectSharding(UnaryOperator<String> keyWithTag);

    /** Whether a command must keep to the keys that it declares, and those to one Cluster slot. */
    boolean isSharded();

    /** For each master, a hash tag that puts a key on it. Fails if the masters are no longer the same. */
    List<String> hashTags();

    /** Returns once the listener has had every notification that the masters have published so far. */
    default void awaitNotifications() {
        // The reply to a PING follows earlier notifications on the wire. But when Lettuce reads them together, it
        // completes the PING before it calls the listener. A second PING is answered only after those calls.
        for (int round = 0; round < 2; round++) {
            RedisFutures.awaitAll(
                    subscriptions().stream().map(ExpirySubscription::ping).toList());
        }
    }

    @Override
    void close();
}

package io.ordertimeout.adapter.redis;

import io.lettuce.core.RedisException;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.SlotHash;
import io.lettuce.core.cluster.api.StatefulRedisClusterConnection;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import io.lettuce.core.cluster.models.partitions.ClusterPartitionParser;
import io.lettuce.core.cluster.models.partitions.Partitions;
import io.lettuce.core.cluster.models.partitions.RedisClusterNode;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Connections to a Cluster. Lettuce follows slots as they move, but a new master needs a new subscription. */
record ClusterConnections(
        RedisClusterClient client,
        StatefulRedisClusterConnection<String, String> connection,
        List<String> masterIds,
        List<ExpirySubscription> subscriptions)
        implements RedisConnections {

    static List<RedisClusterNode> slotOwners(Partitions nodes) {
        return nodes.stream()
                .filter(node -> !node.getSlots().isEmpty())
                .sorted(Comparator.comparing(RedisClusterNode::getNodeId))
                .toList();
    }

    static List<String> ids(List<RedisClusterNode> nodes) {
        return nodes.stream().map(RedisClusterNode::getNodeId).toList();
    }

    @Override
    public RedisClusterAsyncCommands<String, String> commands() {
        return connection.async();
    }

    @Override
    public void detectSharding(UnaryOperator<String> keyWithTag) {
        // A Cluster always is.
    }

    @Override
    public boolean isSharded() {
        return true;
    }

    @Override
    public List<String> hashTags() {
        List<RedisClusterNode> owners = slotOwners(
                ClusterPartitionParser.parse(RedisFutures.await(commands().clusterNodes())));
        if (!ids(owners).equals(masterIds)) {
            throw new RedisException("The Cluster's masters have changed");
        }
        return owners.stream().map(ClusterConnections::hashTag).toList();
    }

    @Override
    public void close() {
        subscriptions.forEach(ExpirySubscription::close);
        connection.close();
        client.shutdown();
    }

    private static String hashTag(RedisClusterNode owner) {
        return Stream.iterate(0, n -> n + 1)
                .map(n -> "{" + n + "}")
                .filter(tag -> owner.hasSlot(SlotHash.getSlot(tag)))
                .findFirst()
                .orElseThrow();
    }
}

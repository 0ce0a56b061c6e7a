package io.ordertimeout.adapter.redis;

import static io.ordertimeout.adapter.redis.RedisConnections.await;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.cluster.ClusterClientOptions;
import io.lettuce.core.cluster.ClusterTopologyRefreshOptions;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.api.StatefulRedisClusterConnection;
import io.lettuce.core.cluster.models.partitions.RedisClusterNode;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.codec.StringCodec;
import io.lettuce.core.protocol.ProtocolVersion;
import io.lettuce.core.pubsub.StatefulRedisPubSubConnection;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.DefaultEventLoopGroupProvider;
import io.lettuce.core.resource.EventLoopGroupProvider;
import io.lettuce.core.resource.ThreadFactoryProvider;
import io.netty.util.HashedWheelTimer;
import io.netty.util.Timer;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Finds out whether the URL leads to a single master or a Cluster, and connects to it. */
final class RedisConnector implements AutoCloseable {
    private static final ClientOptions OPTIONS = ClientOptions.builder()
            // Lettuce's own reconnection would replay stale commands, log every attempt, and trigger no resync.
            .autoReconnect(false)
            .protocolVersion(ProtocolVersion.RESP2)
            .socketOptions(SocketOptions.builder()
                    .connectTimeout(RedisConnections.TIMEOUT)
                    .build())
            .timeoutOptions(TimeoutOptions.builder().timeoutCommands(false).build())
            .build();

    private static final ThreadFactoryProvider THREADS =
            pool -> new DefaultThreadFactory("order-timeout-" + pool, true);

    // One thread reads a claim's reply and the notifications that it causes, so they usually arrive together.
    private final EventLoopGroupProvider eventLoop = new DefaultEventLoopGroupProvider(1, THREADS);
    // Lettuce's own timer would wake ten times a second, and only handshakes need it.
    private final Timer timer =
            new HashedWheelTimer(THREADS.getThreadFactory("lettuce-timer"), 500, TimeUnit.MILLISECONDS);
    private final ClientResources resources;
    private final RedisClient client;
    private final List<RedisURI> configured;

    /** The first of those. The others differ only in their address. */
    private final RedisURI uri;

    private final boolean configureNotifications;
    private final Consumer<String> onExpired;

    /** The Cluster's nodes at the last connection, in case those in the URL are the ones that fail. */
    private List<RedisURI> clusterNodes = List.of();

    /** {@code onExpired} gets the name of every key that expires. It runs on the event loop, so it must not block. */
    RedisConnector(String url, boolean configureNotifications, Consumer<String> onExpired) {
        this.configureNotifications = configureNotifications;
        this.onExpired = onExpired;
        this.configured = RedisUrl.parse(url);
        this.uri = configured.get(0);
        configured.forEach(server -> server.setTimeout(RedisConnections.TIMEOUT));
        uri.getSentinels().forEach(sentinel -> sentinel.setTimeout(RedisConnections.TIMEOUT));
        this.resources = ClientResources.builder()
                .eventLoopGroupProvider(eventLoop)
                .timer(timer)
                .threadFactoryProvider(THREADS)
                .computationThreadPoolSize(2)
                .build();
        this.client = RedisClient.create(resources);
        client.setOptions(OPTIONS);
    }

    RedisConnections open() {
        if (configured.size() > 1 || !clusterNodes.isEmpty()) {
            return openCluster();
        }
        StatefulRedisConnection<String, String> connection = client.connect(StringCodec.UTF8, uri);
        RedisConnections redis = new RedisConnections(connection.async(), List.of(), connection::close);
        try {
            if (!isClusterNode(connection)) {
                redis.add(subscription(connection, uri));
                return redis;
            }
        } catch (RuntimeException e) {
            connection.close();
            throw e;
        }
        connection.close();
        return openCluster();
    }

    @Override
    public void close() {
        client.shutdown();
        resources.shutdown(0, 2, TimeUnit.SECONDS).awaitUninterruptibly();
        eventLoop.shutdown(0, 2, TimeUnit.SECONDS).awaitUninterruptibly();
        timer.stop();
    }

    private static boolean isClusterNode(StatefulRedisConnection<String, String> connection) {
        try {
            await(connection.async().clusterNodes());
            return true;
        } catch (RedisCommandExecutionException disabledOrRefused) {
            return false;
        }
    }

    private RedisConnections openCluster() {
        List<RedisURI> seeds = new ArrayList<>(clusterNodes);
        seeds.addAll(configured);
        RedisClusterClient cluster = RedisClusterClient.create(resources, seeds);
        cluster.setOptions(ClusterClientOptions.builder(OPTIONS)
                .topologyRefreshOptions(ClusterTopologyRefreshOptions.builder()
                        .adaptiveRefreshTriggersTimeout(Duration.ofSeconds(1))
                        .build())
                .build());
        RedisConnections redis = null;
        try {
            StatefulRedisClusterConnection<String, String> connection = cluster.connect(StringCodec.UTF8);
            clusterNodes = connection.getPartitions().stream().map(this::uriOf).toList();
            List<RedisClusterNode> masters = RedisConnections.slotOwners(connection.getPartitions());
            // A client that is shut down closes its connections.
            redis = new RedisConnections(connection.async(), masters, cluster::shutdown);
            for (RedisURI node : masters.stream().map(this::uriOf).toList()) {
                redis.add(subscription(connection.getConnection(node.getHost(), node.getPort()), node));
            }
            return redis;
        } catch (RuntimeException e) {
            if (redis != null) {
                redis.close();
            }
            cluster.shutdown();
            throw e;
        }
    }

    private RedisURI uriOf(RedisClusterNode node) {
        return RedisURI.builder(uri)
                .withHost(node.getUri().getHost())
                .withPort(node.getUri().getPort())
                .build();
    }

    private ExpirySubscription subscription(StatefulRedisConnection<String, String> connection, RedisURI node) {
        StatefulRedisPubSubConnection<byte[], byte[]> subscriber = client.connectPubSub(ByteArrayCodec.INSTANCE, node);
        return new ExpirySubscription(
                connection.async(), subscriber, uri.getDatabase(), configureNotifications, onExpired);
    }
}

package io.ordertimeout.adapter.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.lettuce.core.ScriptOutputType;
import io.ordertimeout.adapter.redis.testing.RedisServer;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ExpirySubscriptionTest {
    private static final String CHANNEL = "__keyevent@0__:expired";

    private final Queue<String> received = new ConcurrentLinkedQueue<>();
    private final RedisServer server = RedisServer.start();
    private final RedisConnector connector = new RedisConnector(server.url(), true, received::add);
    private RedisConnections redis;

    @BeforeEach
    void subscribe() {
        redis = connector.open();
        redis.subscribe();
    }

    @AfterEach
    void close() {
        connector.close();
        server.close();
    }

    @Test
    void tellsNotificationsFromRepliesWhateverTheKeysHoldAndHoweverTheBytesArrive() {
        String likeANotification = "\0\u00ff\r\n*3\r\n$7\r\nmessage\r\n$22\r\n" + CHANNEL + "\r\n$6\r\ninside\r\n";
        String longerThanOneRead = "订单".repeat(50_000);
        List<String> names = List.of("order:1", "", likeANotification, "pong", longerThanOneRead, "order:2");
        List<String> published = new ArrayList<>();

        for (int round = 0; round < 20; round++) {
            published.addAll(names);
            publish(names);
            redis.awaitNotifications();
        }

        assertThat(List.copyOf(received)).isEqualTo(published);
    }

    @Test
    void hasDeliveredEveryEarlierNotificationOnceTheWaitEnds() {
        List<String> names =
                IntStream.range(0, 1_000).mapToObj(i -> "order:" + i).toList();

        for (int round = 0; round < 200; round++) {
            received.clear();
            publish(names);
            redis.awaitNotifications();

            assertThat(received.size()).as("round %d", round).isEqualTo(names.size());
        }
    }

    @Test
    void goesOnAfterAForeignKeyThatIsNotUtf8() {
        server.run("eval", "redis.call('publish', ARGV[1], '\\255\\254')", "0", CHANNEL);
        publish(List.of("order:1"));

        redis.awaitNotifications();

        assertThat(received).hasSize(2).endsWith("order:1");
    }

    private void publish(List<String> names) {
        String script = "for _, name in ipairs(ARGV) do redis.call('publish', '" + CHANNEL + "', name) end";
        RedisConnections.await(
                redis.commands().eval(script, ScriptOutputType.STATUS, new String[0], names.toArray(String[]::new)));
    }
}

package io.ordertimeout.systemtests.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.redis.testing.RedisServer;
import io.ordertimeout.systemtests.testing.Api;
import io.ordertimeout.systemtests.testing.Service;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** A service in a 256 MB heap, on an empty schema and a Redis of its own. It ends if the heap runs out. */
final class SmallHeapService implements AutoCloseable {
    /** Tomcat's 200, the webhook's 16 and the service's own. */
    private static final int MOST_THREADS = 300;

    final RedisServer redis = RedisServer.start("--slowlog-log-slower-than", "100000");
    final Service service = new Service()
            .jvm("-Xmx256m", "-XX:+ExitOnOutOfMemoryError", "-XX:TieredStopAtLevel=1")
            .set("redis.url", redis.url());
    final Api api = service.api();

    private final FeedReader reader = new FeedReader(new LoadBalancer(List.of(service)), event -> {});

    SmallHeapService(DatabaseProduct product) {
        service.on(product.shared(), product.shared().newSchema());
    }

    /** Places the orders on one deadline, far enough ahead to place them all and pay some, and returns it. */
    Instant placeBurst(String prefix, int count) {
        Instant deadline = Instant.ofEpochMilli(System.currentTimeMillis() + 3_000 + count * 2L / 5);
        api.placeMany(prefix, count, Map.of("expiresAt", deadline.toString()));
        return deadline;
    }

    /** Waits until that many orders with the prefix have ended, and checks meanwhile that the API keeps answering. */
    List<Snapshot> awaitEndedOnce(String prefix, int count) {
        List<Snapshot> ended = await().atMost(Duration.ofMinutes(5))
                .pollInterval(Duration.ofMillis(300))
                .until(
                        () -> {
                            api.order(prefix + 0);
                            return reader.catchUp().stream()
                                    .filter(SeenEvent::isEnding)
                                    .map(SeenEvent::row)
                                    .filter(row -> row.id().startsWith(prefix))
                                    .toList();
                        },
                        rows -> rows.size() >= count);
        assertThat(ended.stream().map(Snapshot::id).distinct().count())
                .isEqualTo(count)
                .isEqualTo(ended.size());
        assertThat(ended).noneMatch(row -> row.timedOut() && row.closedAt() < row.dueAt());
        assertThat(peakThreads()).isLessThan(MOST_THREADS);
        return ended;
    }

    int peakThreads() {
        return api.get("/actuator/prometheus")
                .text()
                .lines()
                .filter(line -> line.startsWith("jvm_threads_peak_threads"))
                .map(line -> (int) Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .findFirst()
                .orElseThrow();
    }

    static long drainMillis(List<Snapshot> ended) {
        return ended.stream()
                .mapToLong(row -> row.closedAt() - row.dueAt())
                .max()
                .orElseThrow();
    }

    @Override
    public void close() {
        service.close();
        redis.close();
    }
}

package io.ordertimeout.adapter.redis;

import io.lettuce.core.LettuceFutures;
import io.lettuce.core.RedisFuture;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Waits for Redis's replies, with a timeout. Only the backend's own threads do so, never a request's. */
final class RedisFutures {
    static final Duration TIMEOUT = Duration.ofSeconds(3);

    private RedisFutures() {}

    static <T> T await(RedisFuture<T> reply) {
        return LettuceFutures.awaitOrCancel(reply, TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
    }

    static void awaitAll(List<? extends RedisFuture<?>> replies) {
        replies.forEach(RedisFutures::await);
    }
}

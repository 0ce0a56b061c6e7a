package io.ordertimeout.benchmarks.http;

import io.ordertimeout.benchmarks.environment.Checks;
import io.ordertimeout.benchmarks.environment.Waits;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** A webhook receiver that counts the posts and the different events. */
public final class CountingReceiver implements AutoCloseable {
    private final Set<String> eventIds = ConcurrentHashMap.newKeySet();
    private final AtomicLong posts = new AtomicLong();
    private final LoopbackServer server;

    public CountingReceiver() {
        server = new LoopbackServer(0, (request, body) -> {
            eventIds.add(request.getFirstHeader("webhook-id").getValue());
            posts.incrementAndGet();
            return "";
        });
    }

    public String url() {
        return "http://127.0.0.1:" + server.port() + "/events";
    }

    /** Repeats of an event count too, as when several webhooks post here. */
    public long posts() {
        return posts.get();
    }

    /** Waits for that many different events. */
    public void await(long count) {
        Waits.until(Duration.ofMinutes(2), () -> eventIds.size() >= count);
        Checks.same("Events received", count, eventIds.size());
    }

    @Override
    public void close() {
        server.close();
    }
}

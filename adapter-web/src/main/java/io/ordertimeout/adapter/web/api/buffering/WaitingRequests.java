package io.ordertimeout.adapter.web.api.buffering;

import io.ordertimeout.adapter.web.api.problem.ProblemCode;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Comparator;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.scheduling.support.TaskUtils;
import org.springframework.stereotype.Component;

/**
 * Limits how long requests wait for their bodies, and how many do. At the limit, the slowest request is evicted rather
 * than the new one refused, since most bodies are only a packet behind their headers. Requests of unauthorized callers
 * are evicted first.
 */
@Component
final class WaitingRequests implements AutoCloseable {
    /** Tomcat's buffers and ours take about a third of this. */
    private static final long HEAP_PER_REQUEST = 384 * 1024;

    /** How many evicted requests may still await their reply. Each keeps its buffers until a thread has sent it. */
    private static final int MAX_EVICTED = 200;

    private final AtomicInteger unanswered = new AtomicInteger();
    private final long capacity = Runtime.getRuntime().maxMemory() / HEAP_PER_REQUEST;
    private final Set<WaitingRequest> waiting = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService watchdog =
            Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("watchdog-requests-"));

    WaitingRequests() {
        var unused = watchdog.scheduleWithFixedDelay(
                TaskUtils.decorateTaskWithErrorHandler(this::refuseOverdue, null, true),
                500,
                500,
                TimeUnit.MILLISECONDS);
    }

    /** Returns false only while requests arrive faster than evicted ones can be answered. */
    boolean tryAdd(HttpServletRequest request, IncomingBody body) throws IOException {
        while (waiting.size() >= capacity) {
            if (unanswered.get() >= capacity + MAX_EVICTED) {
                return false;
            }
            refuseSlowest();
        }
        new WaitingRequest(request, body, waiting, unanswered::decrementAndGet).start();
        unanswered.incrementAndGet();
        return true;
    }

    @Override
    public void close() {
        watchdog.shutdownNow();
    }

    private void refuseSlowest() {
        long now = System.nanoTime();
        waiting.stream()
                .min(Comparator.comparing(
                        WaitingRequest::body,
                        Comparator.comparing((IncomingBody body) -> !body.isDiscarded())
                                .thenComparingLong(body -> body.nanosLeft(now))))
                .ifPresent(slowest -> slowest.refuse(ProblemCode.REQUEST_TIMEOUT.problem(
                        "Too many bodies are arriving slowly, and this one made room. Repeat the call.")));
    }

    private void refuseOverdue() {
        long now = System.nanoTime();
        for (WaitingRequest request : waiting) {
            if (request.body().nanosLeft(now) < 0) {
                request.refuse(ProblemCode.REQUEST_TIMEOUT.problem());
            }
        }
    }
}

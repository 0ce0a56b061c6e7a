package io.ordertimeout.application.loop;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LoopTest {
    @Test
    void survivesAFailureAndEndsItsPauseWhenWoken() {
        AtomicInteger passes = new AtomicInteger();
        try (Loop loop = new Loop("test", () -> {
            if (passes.incrementAndGet() == 1) {
                throw new OutOfMemoryError("planted");
            }
            return Duration.ofDays(1);
        })) {
            loop.start();
            await().until(() -> passes.get() == 2);

            loop.wake();

            await().until(() -> passes.get() == 3);
        }
    }

    @Test
    void aLoopThatWaitsHoldsNoThreadAndAClosedOneLeavesNone() {
        AtomicInteger passes = new AtomicInteger();
        List<Loop> loops = Stream.generate(() -> new Loop("test", () -> {
                    passes.incrementAndGet();
                    return Duration.ofDays(1);
                }))
                .limit(200)
                .toList();

        loops.forEach(Loop::start);
        await().until(() -> passes.get() == 200 && ownThreads() == 1);
        loops.forEach(Loop::close);

        await().until(() -> ownThreads() == 0);
    }

    private static long ownThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("order-timeout-"))
                .count();
    }
}

package io.ordertimeout.adapter.persistence.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ConnectionBudgetTest {
    private final AtomicLong nanos = new AtomicLong();
    private final ConnectionBudget budget = new ConnectionBudget(5, nanos::get);
    private final Map<String, CompletableFuture<Boolean>> holding = new ConcurrentHashMap<>();
    private final List<Thread> threads = new ArrayList<>();
    private final CompletableFuture<Boolean> testEnded = new CompletableFuture<>();

    @AfterEach
    void letGo() {
        testEnded.complete(true);
    }

    @Test
    void oneGroupLeavesRoomForAnotherAndAllLeaveRoomForQuickWork() {
        Stream.of("a1", "a2", "a3", "a4", "b1", "c1", "quick1", "quick2").forEach(this::ask);

        assertThat(holding).containsOnlyKeys("a1", "a2", "a3", "b1", "quick1");
    }

    @Test
    void aFreedConnectionGoesToAGroupThatHasNone() {
        Stream.of("a1", "a2", "a3", "b1", "a4", "c1").forEach(this::ask);

        holding.remove("a1").complete(true);

        await().untilAsserted(() -> assertThat(holding).containsOnlyKeys("a2", "a3", "b1", "c1"));
    }

    @Test
    void groupsThatWereSlowLeaveRoomForOneThatWasNot() {
        Stream.of("a", "b", "c", "d").forEach(group -> budget.runSlow(group, () -> nanos.addAndGet(2_000_000_000L)));
        budget.runSlow("e", () -> nanos.addAndGet(1_000_000));

        Stream.of("a1", "b1", "c1", "d1", "e1").forEach(this::ask);

        assertThat(holding).containsOnlyKeys("a1", "b1", "c1", "e1");
    }

    @Test
    void anInterruptedWaitTakesNothing() throws InterruptedException {
        Stream.of("a1", "a2", "a3", "b1", "c1").forEach(this::ask);
        threads.get(4).setUncaughtExceptionHandler((thread, expected) -> {});
        threads.get(4).interrupt();
        threads.get(4).join();

        Stream.of("quick1", "quick2").forEach(this::ask);

        assertThat(holding).containsOnlyKeys("a1", "a2", "a3", "b1", "quick1");
    }

    /** Returns once it holds a connection, or waits for one. Its first letter names its group. */
    private void ask(String name) {
        Supplier<Object> hold = () -> CompletableFuture.anyOf(
                        holding.computeIfAbsent(name, same -> new CompletableFuture<>()), testEnded)
                .join();
        Thread thread = new Thread(
                name.startsWith("quick")
                        ? () -> budget.runQuick(hold)
                        : () -> budget.runSlow(name.substring(0, 1), hold));
        threads.add(thread);
        thread.start();
        await().pollInterval(Duration.ofMillis(2)).until(() -> thread.getState() == Thread.State.WAITING);
    }
}

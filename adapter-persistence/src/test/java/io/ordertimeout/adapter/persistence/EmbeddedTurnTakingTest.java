package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.testing.SampleOrders;
import io.ordertimeout.domain.timer.Timer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On H2 transactions queue, so a background job with many threads must not fill that queue. */
class EmbeddedTurnTakingTest {

    private static final int THREADS = 30;

    private final List<Thread> threads = new ArrayList<>();
    private final AtomicInteger finished = new AtomicInteger();
    private SqlStores stores;

    @BeforeEach
    void open(@TempDir Path folder) {
        stores = TestDatabase.open(DatabaseSettings.embedded(folder));
        stores.orders()
                .addIfAbsent(List.of(SampleOrders.placed("A1", stores.clock().instant(), Duration.ZERO)));
    }

    @AfterEach
    void close() {
        stores.close();
    }

    @Test
    void aCallWaitsForOneDeliveryTransactionHoweverManyWebhooksThereAre() throws InterruptedException {
        assertThat(finishedBeforeALaterCall(() -> stores.outbox().save(List.of())))
                .isLessThanOrEqualTo(1);
    }

    @Test
    void aCallWaitsForOneBatchOfTimersHoweverManyWorkersThereAre() throws InterruptedException {
        Runnable fire = () -> stores.timers().changeSkippingLocked(List.of("mail/u1"), Timer::cancel);

        assertThat(finishedBeforeALaterCall(fire)).isLessThanOrEqualTo(1);
    }

    /** Queues the job's threads, and then a call, behind a transaction that ends only when all of them wait. */
    private int finishedBeforeALaterCall(Runnable job) throws InterruptedException {
        CompletableFuture<Boolean> allQueued = new CompletableFuture<>();
        startUntil(
                Thread.State.WAITING,
                () -> stores.orders().changeSkippingLocked(List.of("A1"), (order, now) -> {
                    allQueued.join();
                    return Change.none(order, now);
                }));
        for (int i = 0; i < THREADS; i++) {
            startUntil(Thread.State.TIMED_WAITING, () -> {
                job.run();
                finished.incrementAndGet();
            });
        }
        AtomicInteger seen = new AtomicInteger(Integer.MAX_VALUE);
        startUntil(
                Thread.State.TIMED_WAITING,
                () -> stores.orders().change("A1", (order, now) -> {
                    seen.set(finished.get());
                    return Change.none(order, now);
                }));

        allQueued.complete(true);
        for (Thread thread : threads) {
            thread.join();
        }
        assertThat(finished).hasValue(THREADS);
        return seen.get();
    }

    private void startUntil(Thread.State state, Runnable work) {
        Thread thread = new Thread(work);
        threads.add(thread);
        thread.start();
        await().pollInSameThread().pollInterval(Duration.ofMillis(1)).until(() -> thread.getState() == state);
    }
}

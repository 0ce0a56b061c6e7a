package io.ordertimeout.application.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import io.ordertimeout.application.delivery.Outbox.Claim;
import io.ordertimeout.application.endpoint.Call;
import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.application.endpoint.CallTarget;
import io.ordertimeout.application.endpoint.EndpointExecutor;
import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.testing.SteppedClock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A group of handlers that takes lists. Its calls move the clock, so it makes one at a time unless a test says otherwise. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ListHandlerTest {
    private final SteppedClock clock = new SteppedClock();
    private final InMemoryOutbox outbox = new InMemoryOutbox(clock);
    private final List<List<Long>> calls = new CopyOnWriteArrayList<>();
    private final AtomicInteger underWay = new AtomicInteger();
    private volatile Consumer<List<Long>> handler = keys -> {};
    private DeliveryDispatcher dispatcher;

    private static final class Deadlock extends RuntimeException {}

    @AfterEach
    void close() {
        dispatcher.close();
    }

    @Test
    void aQuickHandlersListsGrowToItsLongest() {
        start(1, 200, 1_000);

        runUntil(() -> outbox.delivered == 1_000);

        assertThat(calls).extracting(List::size).startsWith(16).contains(200).allMatch(size -> size <= 200);
    }

    @Test
    void aSlowHandlersListsTakeASecondAndAFreshEventTakesItsTurn() {
        handler = keys -> clock.advance(Duration.ofMillis(100L * keys.size()));
        start(1, 500, 5_000);
        runUntil(() -> calls.size() >= 3);

        long fresh = outbox.add(clock.instant(), 0).row().eventKey();
        runUntil(() -> outbox.at(fresh) == null);

        assertThat(calls).hasSizeLessThan(8);
        assertThat(calls.subList(1, calls.size())).extracting(List::size).containsOnly(10);
    }

    @Test
    void listsStayLongWhereACallIsSlowWhateverItsLength() {
        handler = keys -> clock.advance(Duration.ofSeconds(2));
        start(1, 500, 5_000);

        runUntil(() -> outbox.delivered == 5_000);

        assertThat(calls).hasSizeLessThan(30);
    }

    @Test
    void aHandlerThatAlwaysThrowsOpensTheBreakerAfterAFewCalls() {
        handler = keys -> {
            throw new IllegalStateException("down");
        };
        start(1, 500, 5_000);

        // The clock stands still, so no second probe is due.
        runUntil(() -> !calls.isEmpty() && outbox.out.isEmpty());

        assertThat(calls).hasSizeLessThan(10);
    }

    @Test
    void afterADeadlockItsEventsComeAgainAtOnceInShorterListsOneAtATime() {
        AtomicInteger mostAtOnce = new AtomicInteger();
        handler = keys -> {
            if (calls.size() == 1) {
                throw new Deadlock();
            }
            mostAtOnce.accumulateAndGet(underWay.get(), Math::max);
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        };
        start(3, 500, 16);

        runUntil(() -> outbox.delivered == 16);

        assertThat(calls).extracting(List::size).containsExactly(16, 8, 8);
        assertThat(mostAtOnce).hasValue(1);
    }

    @Test
    void afterACrashEachSuspectRunsAloneAndOneThatEndedTheJvmAloneWaits() {
        start(3, 500, 0);
        long guilty = outbox.add(clock.instant(), 3).row().eventKey();
        IntStream.range(0, 5).forEach(n -> outbox.add(clock.instant(), 2));

        runUntil(() -> outbox.delivered == 5);

        assertThat(calls).extracting(List::size).containsExactly(1, 1, 1, 1, 1);
        assertThat(outbox.at(guilty)).satisfies(row -> {
            assertThat(row.status()).isEqualTo(DeliveryStatus.RETRYING);
            assertThat(row.attempts()).isOne();
            assertThat(row.becomesSuspect()).as("it runs alone again").isTrue();
            assertThat(row.lastError()).contains("the JVM ended");
        });
    }

    private void start(int concurrency, int longestList, int due) {
        HandlerGroup group = new HandlerGroup(
                new CallTarget.Local("shop:order.cancelled", concurrency, Duration.ofSeconds(30)),
                EventFilter.ALL,
                RetryDelays.DEFAULT,
                longestList,
                false);
        DeliverySender sender = mock();
        when(sender.callFor(any())).thenAnswer(call -> new Call<>(() -> handle(call.getArgument(0))));
        dispatcher = new DeliveryDispatcher(
                group, sender, EndpointExecutor.NO_PERMITS, outbox, (target, result) -> {}, clock);
        IntStream.range(0, due).forEach(n -> outbox.add(clock.instant(), 0));
    }

    private CallResult<Acknowledgement> handle(List<Claim> claims) {
        List<Long> keys = claims.stream().map(claim -> claim.row().eventKey()).toList();
        calls.add(keys);
        underWay.incrementAndGet();
        try {
            outbox.deleteAfter(claims, () -> handler.accept(keys));
            return new CallResult.Answered<>(Acknowledgement.RECEIVED);
        } catch (RuntimeException e) {
            return new CallResult.Failed<>("failed", Duration.ZERO, e, e instanceof Deadlock);
        } finally {
            underWay.decrementAndGet();
        }
    }

    private void runUntil(BooleanSupplier done) {
        while (!done.getAsBoolean()) {
            dispatcher.onDueRows();
            dispatcher.pass();
            LockSupport.parkNanos(Duration.ofMillis(1).toNanos());
        }
    }
}

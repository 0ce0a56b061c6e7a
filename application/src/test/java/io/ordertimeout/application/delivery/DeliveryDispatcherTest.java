package io.ordertimeout.application.delivery;

import static io.ordertimeout.application.delivery.DeliveryStatus.DEAD;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.application.endpoint.CallResult;
import io.ordertimeout.application.endpoint.Endpoint;
import io.ordertimeout.application.endpoint.EndpointExecutor;
import io.ordertimeout.domain.change.StoreUnavailableException;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.testing.SteppedClock;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DeliveryDispatcherTest {
    private static final CallResult<Acknowledgement> OK = new CallResult.Answered<>(Acknowledgement.RECEIVED);
    private static final CallResult<Acknowledgement> FAILED = new CallResult.Failed<>("HTTP 500", Duration.ZERO);
    private static final Duration SWEEP_EVERY = ofMillis(500);
    private static final Webhook WEBHOOK = new Webhook(
            new Endpoint(
                    "shop",
                    URI.create("http://127.0.0.1/unused"),
                    List.of("whsec_" + "A".repeat(32)),
                    16,
                    ofSeconds(15)),
            EventFilter.ALL,
            RetryDelays.DEFAULT);

    private final SteppedClock clock = new SteppedClock();
    private final InMemoryOutbox queue = new InMemoryOutbox(clock);
    private final Queue<Long> calls = new ConcurrentLinkedQueue<>();
    private final DeliveryDispatcher dispatcher = new DeliveryDispatcher(
            WEBHOOK,
            DeliverySender.through(new ScriptedShop()),
            EndpointExecutor.NO_PERMITS,
            queue,
            (to, reply) -> {},
            clock);
    private volatile LongFunction<CallResult<Acknowledgement>> answers = position -> OK;

    @AfterEach
    void close() {
        dispatcher.close();
    }

    @Test
    void aReceiverThatIsDownForAnHourIsSparedAndThenGetsEverything() {
        answers = position -> FAILED;
        publish(100_000);
        runFor(ofHours(1));
        assertThat(calls.size()).isBetween(300, 1_000);

        calls.clear();
        answers = position -> OK;
        runFor(ofSeconds(15));
        assertThat(queue.delivered).as("all but those that were probes").isGreaterThan(99_000);
        runFor(ofMinutes(40));
        assertThat(queue.delivered).isEqualTo(100_000);
        assertThat(calls.size()).isEqualTo(100_000);
    }

    /** Few events leave the circuit breaker closed for long; many open it at once. */
    @ParameterizedTest
    @CsvSource({"6, 1", "45, 1", "45, 300", "120, 1", "300, 10", "600, 1", "600, 300"})
    void afterAShortOutageAllArrivesWithinFifteenSecondsOrHalfOfIt(int seconds, int events) {
        Duration outage = ofSeconds(seconds);
        answers = position -> FAILED;
        for (int third = 0; third < 3; third++) {
            publish(events);
            runFor(outage.dividedBy(3));
        }

        answers = position -> OK;
        runFor(timeAllowedAfter(outage));

        assertThat(queue.delivered).isEqualTo(3L * events);
    }

    /** At worst the outage ends just after an attempt, every wait before it was its shortest, and the next its longest. */
    @Test
    void noDefaultDelayInTheFirstTenMinutesIsTooLong() {
        Duration outage = Duration.ZERO;
        for (Duration delay : RetryDelays.DEFAULT) {
            if (outage.compareTo(ofMinutes(10)) <= 0) {
                assertThat(delay.plus(delay.dividedBy(5)).plusSeconds(1)).isLessThanOrEqualTo(timeAllowedAfter(outage));
            }
            outage = outage.plus(delay);
        }
    }

    @Test
    void aRowFromMemoryNeedsNoClaimAndOneThatWaitsIsLeftToOtherInstances() {
        CompletableFuture<CallResult<Acknowledgement>> slow = new CompletableFuture<>();
        answers = position -> slow.join();
        IntStream.range(0, 17)
                .forEach(n -> dispatcher.offer(queue.add(clock.instant().plus(WEBHOOK.lease()), 0)));

        dispatcher.pass();
        await().until(() -> calls.size() == 16);
        assertThat(queue.transactions).isZero();
        clock.advance(ofSeconds(1));
        dispatcher.pass();

        assertThat(queue.at(17).dueAt()).isEqualTo(clock.instant().minusSeconds(1));
        slow.complete(OK);
    }

    @Test
    void aReceiverThatIsBehindHasNoRoomAndGetsRowsWithoutALeaseFromTheTable() {
        IntStream.range(0, 200)
                .forEach(n -> dispatcher.offer(queue.add(clock.instant().plus(WEBHOOK.lease()), 0)));
        assertThat(dispatcher.hasRoom()).isFalse();

        dispatcher.offer(queue.add(clock.instant(), 0));

        assertThat(dispatcher.knowsOfDueRows()).as("without a sweep").isTrue();
        dispatcher.drain();
        assertThat(calls).hasSize(201).doesNotHaveDuplicates();
        assertThat(dispatcher.hasRoom()).isTrue();
    }

    @Test
    void aQuickReceiverIsServedInLargeBatches() {
        publish(50_000);
        runFor(ofMillis(1));
        assertThat(queue.delivered).isEqualTo(50_000);
        assertThat(queue.transactions).isLessThan(50_000 / 50);
    }

    @Test
    void aGoodEventOvertakesThousandsOfBadOnes() {
        answers = position -> position <= 10_000 ? FAILED : OK;
        publish(10_001);
        runFor(ofSeconds(2));
        assertThat(queue.at(10_001)).isNull();
    }

    @Test
    void aGoodEventWithNoLeaseOvertakesTheBadOnesThatFilledTheMemory() {
        answers = position -> position <= 5_000 ? FAILED : OK;
        IntStream.range(0, 5_000)
                .forEach(n -> dispatcher.offer(queue.add(clock.instant().plus(WEBHOOK.lease()), 0)));
        runFor(ofMillis(1));
        dispatcher.offer(queue.add(clock.instant(), 0));

        runFor(ofSeconds(2));

        assertThat(queue.at(5_001)).isNull();
    }

    /** Mostly within a minute, but that depends on chance and on the threads. Probes of the oldest alone would need hours. */
    @Test
    void goodEventsBetweenRunsOfBadOnesGetThrough() {
        answers = position -> position > 1_100 && position <= 1_400 ? OK : FAILED;
        publish(2_500);
        for (int minutes = 0; minutes < 60 && queue.delivered <= 200; minutes++) {
            runFor(ofMinutes(1));
        }

        assertThat(queue.delivered).isGreaterThan(200);
    }

    @Test
    void anEventThatAlwaysFailsFollowsTheScheduleAndDies() {
        answers = position -> FAILED;
        publish(1);
        Instant start = clock.instant();

        for (Duration delay : WEBHOOK.retryDelays()) {
            runFor(ofMillis(1));
            Duration wait = Duration.between(clock.instant(), queue.at(1).dueAt());
            assertThat(wait).isBetween(delay.minus(SWEEP_EVERY), delay.plus(delay.dividedBy(5)));
            clock.advance(wait);
        }
        runFor(ofMillis(1));
        assertThat(queue.at(1).status()).isEqualTo(DEAD);
        assertThat(calls).hasSize(WEBHOOK.retryDelays().size() + 1);
        assertThat(Duration.between(start, clock.instant())).isBetween(Duration.ofDays(3), Duration.ofDays(4));
    }

    @Test
    void eventsThatFailTogetherReturnApart() {
        answers = position -> FAILED;
        publish(10);
        runFor(ofMillis(1));
        assertThat(LongStream.rangeClosed(1, 10)
                        .mapToObj(position -> queue.at(position).dueAt())
                        .distinct())
                .hasSizeGreaterThan(5);
    }

    @Test
    void oneRetryAfterHoldsItsOwnEventAlone() {
        answers = position -> position == 1 ? new CallResult.Failed<>("HTTP 503", ofMinutes(2)) : OK;
        publish(1);
        runFor(ofSeconds(1));
        publish(1);
        runFor(ofSeconds(1));
        assertThat(calls).containsExactly(1L, 2L);
        runFor(ofSeconds(117));
        assertThat(calls).hasSize(2);
        runFor(ofSeconds(2));
        assertThat(calls).containsExactly(1L, 2L, 1L);
    }

    @Test
    void retryAfterOnSeveralEventsHoldsThemAll() {
        answers = position -> new CallResult.Failed<>("HTTP 429", ofSeconds(30));
        publish(2);
        runFor(ofSeconds(1));
        answers = position -> OK;
        publish(100);
        runFor(ofSeconds(28));
        assertThat(calls).hasSize(2);
        runFor(ofSeconds(2));
        assertThat(queue.delivered).isEqualTo(102);
    }

    @Test
    void aSlowCallKeepsItsLeaseAndItsOutcomeOutlivesAnOutageOfTheDatabase() {
        CompletableFuture<CallResult<Acknowledgement>> slow = new CompletableFuture<>();
        answers = position -> slow.join();
        publish(1);
        for (int second = 0; second < 30; second++) {
            dispatcher.pass();
            clock.advance(ofSeconds(1));
            assertThat(queue.at(1).dueAt()).isAfter(clock.instant());
        }

        queue.away = true;
        slow.complete(OK);
        clock.advance(ofMinutes(1));
        assertThatThrownBy(dispatcher::pass).isInstanceOf(StoreUnavailableException.class);
        queue.away = false;
        await().pollInSameThread().untilAsserted(() -> {
            dispatcher.pass();
            assertThat(queue.at(1)).isNull();
        });
        assertThat(calls).hasSize(1);
    }

    private static Duration timeAllowedAfter(Duration outage) {
        return Collections.max(List.of(ofSeconds(15), outage.dividedBy(2)));
    }

    /** As another instance would, so that they come from the table. */
    private void publish(int count) {
        IntStream.range(0, count).forEach(n -> queue.add(clock.instant(), 0));
        dispatcher.onDueRows();
    }

    /** Calls take no time: the clock moves only once each has been answered and saved. */
    private void runFor(Duration time) {
        Instant end = clock.instant().plus(time);
        while (clock.instant().isBefore(end)) {
            if (!queue.withDueRows(List.of("shop")).isEmpty()) {
                dispatcher.onDueRows();
            }
            dispatcher.pass();
            Duration pause = dispatcher.pass();
            while (!queue.out.isEmpty()) {
                LockSupport.parkNanos(50_000);
                pause = dispatcher.pass();
            }
            clock.advance(Collections.min(List.of(pause, SWEEP_EVERY)));
        }
    }

    private final class ScriptedShop implements WebhookClient {
        @Override
        public CallResult<Acknowledgement> send(Event event) {
            calls.add(event.position());
            return answers.apply(event.position());
        }

        @Override
        public void close() {}
    }
}

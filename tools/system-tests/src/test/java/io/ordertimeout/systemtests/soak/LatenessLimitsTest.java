package io.ordertimeout.systemtests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.systemtests.soak.LatenessLimits.Extension;
import io.ordertimeout.systemtests.soak.LatenessLimits.Limit;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The checker excuses a late row only as far as promise 4 does. The row here is due at 100 s. */
class LatenessLimitsTest {
    private static final Snapshot ROW =
            new Snapshot("A", "CANCELLED", 2, 100_000, 130_000, "", "sweep", Money.UNSTATED);
    private static final Limit STRICT = new Limit(Extension.NONE, 102_000);
    private static final Outage FIRST_UPDATE = new Outage(Fault.INSTANCE_UPDATED, 0, 10_000, 20_000);

    @Test
    void aStepOfTheClockExcusesNothing() {
        assertThat(limit(List.of(), new Outage(Fault.DATABASE_CLOCK_STEPPED, 0, 99_000, 120_000)))
                .isEqualTo(STRICT);
    }

    @Test
    void aSwitchHasFiveSecondsMoreThanAReadOnlySpell() {
        assertThat(limit(List.of(), new Outage(Fault.DATABASE_READ_ONLY, 0, 99_000, 110_000)))
                .isEqualTo(new Limit(Extension.DOWNTIME, 112_001));
        assertThat(limit(List.of(), new Outage(Fault.DATABASE_SWITCHED, 0, 99_000, 110_000)))
                .isEqualTo(new Limit(Extension.DOWNTIME, 117_001));
    }

    @Test
    void anOrderlyStopLeavesNoLock() {
        assertThat(limit(List.of(), new Outage(Fault.INSTANCE_UPDATED, 0, 100_500, 200_000)))
                .isEqualTo(STRICT);
    }

    @Test
    void redisExcusesNothing() {
        assertThat(limit(List.of(), new Outage(Fault.REDIS_KILLED, 0, 99_000, 120_000)))
                .isEqualTo(STRICT);
    }

    @Test
    void theTimeStartsAgainOnceTheDatabaseIsBackAndTheBurstHasDrained() {
        assertThat(limit(List.of(), new Outage(Fault.DATABASE_KILLED, 0, 99_000, 110_000)))
                .isEqualTo(new Limit(Extension.DOWNTIME, 112_001));
        assertThat(limit(List.of(), new Outage(Fault.DATABASE_KILLED, 0, 102_000, 110_000)))
                .isEqualTo(STRICT);
    }

    @Test
    void oneInstanceIsEnough() {
        Outage first = new Outage(Fault.INSTANCE_KILLED, 0, 90_000, 120_000);
        Outage second = new Outage(Fault.INSTANCE_FROZEN, 1, 90_000, 120_000);

        assertThat(limit(List.of(), first, second)).isEqualTo(STRICT);
        assertThat(limit(List.of(), first, second, new Outage(Fault.INSTANCE_CUT_OFF, 2, 95_000, 105_000)))
                .isEqualTo(new Limit(Extension.DOWNTIME, 107_001));
    }

    @Test
    void aRowThatWasDueWhenAnInstanceFrozeMayWaitAMinute() {
        assertThat(limit(List.of(), new Outage(Fault.INSTANCE_FROZEN, 0, 100_500, 200_000)))
                .isEqualTo(new Limit(Extension.LOCK, 160_500));
        assertThat(limit(List.of(), new Outage(Fault.INSTANCE_FROZEN, 0, 103_000, 200_000)))
                .isEqualTo(STRICT);
    }

    @Test
    void soMayARowThatTheFrozenInstanceWasPaying() {
        List<Call> paying = List.of(new Call(
                Call.Operation.PAY, "A", "p", Money.UNSTATED, new Call.RoundTrip(1, 89_990, 129_990), 0, "", null));

        assertThat(limit(paying, new Outage(Fault.INSTANCE_FROZEN, 1, 90_000, 200_000)))
                .isEqualTo(new Limit(Extension.LOCK, 150_000));
        assertThat(limit(paying, new Outage(Fault.INSTANCE_FROZEN, 2, 90_000, 200_000)))
                .isEqualTo(STRICT);
    }

    @Test
    void theTimeStartsAgainAfterAPause() {
        assertThat(limits(List.of(), List.of(new Pause(99_000, 99_100, 104_000, 105_000)))
                        .of(ROW, List.of()))
                .isEqualTo(new Limit(Extension.DOWNTIME, 107_001));
        assertThat(limits(List.of(), List.of(new Pause(90_000, 90_100, 94_000, 95_000)))
                        .of(ROW, List.of()))
                .isEqualTo(STRICT);
    }

    @Test
    void aPaymentCheckNeedsAnInstanceThatHasOne() {
        List<PaymentGateway.Ask> asks = List.of(new PaymentGateway.Ask(ROW, Payment.NONE, 129_000));
        Outage frozen = new Outage(Fault.INSTANCE_FROZEN, 0, 90_000, 120_000);
        Outage secondUpdate = new Outage(Fault.INSTANCE_UPDATED, 1, 30_000, 40_000);

        assertThat(limits(asks, List.of(), FIRST_UPDATE, secondUpdate, frozen).of(ROW, List.of()))
                .isEqualTo(STRICT);
        assertThat(limits(asks, List.of(), FIRST_UPDATE, frozen).of(ROW, List.of()))
                .isEqualTo(new Limit(Extension.DOWNTIME, 122_001));
    }

    @Test
    void theFirstRestartExcusesNothingUntilTheCheckIsRequired() {
        Outage slowStart = new Outage(Fault.INSTANCE_UPDATED, 0, 90_000, 120_000);

        assertThat(limitIn(new Rollout(List.of(slowStart), 102_000))).isEqualTo(STRICT);
        assertThat(limitIn(new Rollout(List.of(slowStart), 99_000))).isEqualTo(new Limit(Extension.DOWNTIME, 122_001));
    }

    @Test
    void aQueueOfPaymentChecksCountsOnlyTheOrdersAhead() {
        List<PaymentGateway.Ask> asks = List.of(ask(99_000, 110_000), ask(101_000, 120_000), ask(98_000, 131_000));

        assertThat(limits(asks, List.of(), FIRST_UPDATE).of(ROW, List.of()))
                .isEqualTo(new Limit(Extension.QUEUE, 112_000));
    }

    private static Limit limitIn(Rollout rollout) {
        long[] deadlines = {ROW.dueAt()};
        return new LatenessLimits(
                        Duration.ofSeconds(2),
                        rollout.outages(),
                        List.of(),
                        rollout.timesWithoutCheck(),
                        List.of(),
                        deadlines)
                .of(ROW, List.of());
    }

    private static PaymentGateway.Ask ask(long dueAt, long at) {
        return new PaymentGateway.Ask(
                new Snapshot("B", "PENDING", 1, dueAt, 0, "", "", Money.UNSTATED), Payment.NONE, at);
    }

    private static Limit limit(List<Call> calls, Outage... outages) {
        return limits(List.of(), List.of(), outages).of(ROW, calls);
    }

    private static LatenessLimits limits(List<PaymentGateway.Ask> asks, List<Pause> pauses, Outage... outages) {
        List<Outage> timesWithoutCheck =
                asks.isEmpty() ? List.of() : new Rollout(List.of(outages), 19_000).timesWithoutCheck();
        return new LatenessLimits(
                Duration.ofSeconds(2), List.of(outages), pauses, timesWithoutCheck, asks, new long[] {ROW.dueAt()});
    }
}

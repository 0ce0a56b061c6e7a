package io.ordertimeout.domain.alarm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.domain.testing.FakeAlarmSource;
import io.ordertimeout.domain.testing.RecordingHandler;
import io.ordertimeout.domain.testing.SampleIds;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every backend must do. A backend's test extends this and fills in two hooks. */
public abstract class TimeoutPortContract {
    /** Only ends a test that would hang. The contract says nothing of speed. */
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private static final AlarmKey FIRST = AlarmKey.order("first");

    private final Clock clock = Clock.tickMillis(ZoneOffset.UTC);
    private final FakeAlarmSource rows = new FakeAlarmSource();
    private final Set<Thread> threadsBefore = Thread.getAllStackTraces().keySet();
    private TimeoutPort port;
    private RecordingHandler handler;

    /** A backend that is not started yet and shares nothing with those made for earlier tests. */
    protected abstract TimeoutPort newBackend(AlarmSource source, Clock clock);

    /** The name under which it fires. */
    protected abstract String name();

    @BeforeEach
    void create() {
        port = newBackend(rows, clock);
        handler = new RecordingHandler(rows, port, clock);
    }

    @AfterEach
    void close() {
        port.close();
    }

    @Test
    void firesOrdersRemindersAndTimersUnderItsOwnName() {
        start();
        Alarm deadline = order("A:1|#*.", 200);
        Alarm reminder = new Alarm(AlarmKey.order("a:1|#*."), AlarmKind.REMINDER, in(200));
        Alarm timer = new Alarm(AlarmKey.timer("welcome:1/u:42"), AlarmKind.TIMER, in(200));

        commit(List.of(deadline, reminder, timer));

        awaitFinished(List.of(deadline, reminder, timer));
        assertThat(firedKeys()).containsExactlyInAnyOrder(deadline.key(), reminder.key(), timer.key());
        assertThat(handler.fired()).allMatch(fired -> fired.firedBy().name().equals(name()));
    }

    @Test
    void firesKeysOfAnyTextExactlyAsGiven() {
        start();
        List<Alarm> alarms = alarmsWithUnusualIds(200);

        commit(alarms);

        awaitFinished(alarms);
        assertThat(firedKeys()).containsExactlyInAnyOrderElementsOf(keysOf(alarms));
    }

    @Test
    void unschedulesKeysOfAnyTextAndNoOthers() {
        start();
        List<Alarm> alarms = alarmsWithUnusualIds(3_000);
        List<Alarm> lookalikes = List.of(order("订单8", 3_200), order("??7", 3_200), order("INV", 3_200));
        commit(alarms);
        commit(lookalikes);

        rows.remove(keysOf(alarms));
        port.unschedule(keysOf(alarms));

        awaitFinished(lookalikes);
        assertThat(firedKeys()).containsExactlyInAnyOrderElementsOf(keysOf(lookalikes));
    }

    @Test
    void firesAnAlarmWhoseTimeIsPast() {
        start();
        List<Alarm> past = List.of(order("past", -60_000));

        commit(past);

        awaitFinished(past);
    }

    @Test
    void firesWhatWasPendingBeforeItStarted() {
        List<Alarm> pending = List.of(order("overdue", -5_000), order("soon", 700));
        rows.put(pending);

        start();

        awaitFinished(pending);
    }

    @Test
    void firesWhatWasPendingThoughItsFirstReadsFail() {
        List<Alarm> pending = List.of(order("overdue", -5_000));
        rows.put(pending);
        rows.failNextReads(3);

        port.start(handler);

        awaitFinished(pending);
    }

    @Test
    void endsItsThreadsWhenClosed() {
        start();

        port.close();

        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                        .filteredOn(thread -> thread.getName().startsWith("order-timeout-"))
                        .isSubsetOf(threadsBefore));
    }

    @Test
    void firesEveryAlarmOfABurst() {
        start();
        Instant deadline = in(500);
        List<Alarm> burst = IntStream.range(0, 5_000)
                .mapToObj(i -> new Alarm(AlarmKey.order("burst-" + i), AlarmKind.DEADLINE, deadline))
                .toList();

        commit(burst);

        awaitFinished(burst);
    }

    @Test
    void followsAnAlarmThatIsMovedEarlier() {
        start();
        commit(List.of(order("moved", 3_600_000)));
        List<Alarm> earlier = List.of(order("moved", 100));

        commit(earlier);

        awaitFinished(earlier);
    }

    @Test
    void staysSilentForAlarmsThatAreNotDueMovedLaterOrUnscheduled() {
        start();
        commit(List.of(order("far", 3_600_000), order("moved", 3_000), order("paid", 3_000)));

        commit(List.of(order("moved", 3_600_000)));
        List<AlarmKey> finished = List.of(AlarmKey.order("paid"), AlarmKey.order("never-scheduled"));
        rows.remove(finished);
        port.unschedule(finished);

        List<Alarm> witness = List.of(order("witness", 3_200));
        commit(witness);
        awaitFinished(witness);
        assertThat(firedKeys()).containsExactly(AlarmKey.order("witness"));
    }

    @Test
    void staysSilentAndThrowsNothingOnceClosed() {
        start();
        port.close();

        commit(List.of(order("late", 0)));
        port.unschedule(List.of(AlarmKey.order("other")));

        await().during(Duration.ofMillis(300)).until(() -> firedKeys().isEmpty());
    }

    /** A backend connects in the background and is healthy meanwhile, so only a fired alarm shows that it is ready. */
    private void start() {
        port.start(handler);
        List<Alarm> first = List.of(new Alarm(FIRST, AlarmKind.DEADLINE, in(0)));
        commit(first);
        awaitFinished(first);
        await().atMost(PATIENCE).until(() -> port.health().isEmpty());
    }

    private void commit(List<Alarm> alarms) {
        rows.put(alarms);
        port.schedule(alarms);
    }

    private void awaitFinished(List<Alarm> alarms) {
        await().atMost(PATIENCE)
                .until(() -> keysOf(alarms).stream().filter(rows::holds).findFirst(), Optional::isEmpty);
    }

    /** Of the alarms that fired, but for the one that {@link #start} waited for. */
    private List<AlarmKey> firedKeys() {
        return handler.keys().stream().filter(key -> !key.equals(FIRST)).toList();
    }

    /** An order and a timer for each id. */
    private List<Alarm> alarmsWithUnusualIds(long millis) {
        return SampleIds.UNUSUAL.stream()
                .flatMap(id -> Stream.of(
                        order(id, millis), new Alarm(AlarmKey.timer("review/" + id), AlarmKind.TIMER, in(millis))))
                .toList();
    }

    private static List<AlarmKey> keysOf(List<Alarm> alarms) {
        return alarms.stream().map(Alarm::key).toList();
    }

    private Alarm order(String id, long millis) {
        return new Alarm(AlarmKey.order(id), AlarmKind.DEADLINE, in(millis));
    }

    private Instant in(long millis) {
        return clock.instant().plusMillis(millis);
    }
}

package io.ordertimeout.application.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ordertimeout.domain.alarm.Alarm;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.change.Decision;
import io.ordertimeout.domain.change.EventDetail;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.order.OnDeadline;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderChange;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.domain.order.OrderStore;
import io.ordertimeout.domain.order.Pause;
import io.ordertimeout.domain.order.PauseStore;
import io.ordertimeout.domain.order.Payment;
import io.ordertimeout.domain.order.PaymentCheckPolicy;
import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.domain.testing.SampleOrders;
import io.ordertimeout.domain.timer.Timer;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.timer.TimerStore;
import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.domain.value.JsonObject;
import io.ordertimeout.domain.value.Money;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the use cases rely on in the stores of orders, timers and the pause. The SQL stores and the in-memory ones both pass it. */
public interface StoreContract {
    FiredBy POLLING = new FiredBy("polling");
    Duration HOUR = Duration.ofHours(1);
    Decision<Order> TIME_OUT = (order, now) -> order.onAlarm(POLLING, OnDeadline.CANCEL, now);

    /**
     * The stores of one database.
     *
     * @param events all that are committed, oldest first
     */
    record Subject(
            OrderStore orders,
            TimerStore timers,
            PauseStore pauses,
            AlarmSource alarms,
            Supplier<List<Event>> events,
            Clock clock) {}

    /** The same database throughout one test, and empty at its start. */
    Subject subject();

    @Test
    default void keepsEveryStateWhole() {
        PlacedOrder placed = SampleOrders.placed("A|1", now(), HOUR, Duration.ofMinutes(5), Duration.ofMinutes(10));
        orders().addIfAbsent(List.of(placed));
        assertThat(orders().find(List.of("A|1"))).containsExactly(placed);
        PaymentCheckPolicy check = new PaymentCheckPolicy(Duration.ofSeconds(5), null);
        List<Decision<Order>> life = List.of(
                (order, now) -> order.reprice(new Money(Long.MAX_VALUE, "USD"), now),
                (order, now) -> order.reschedule(new Deadline.At(now.minus(Duration.ofDays(3649))), now),
                (order, now) -> order.onAlarm(POLLING, OnDeadline.CHECK_PAYMENT, now),
                check::begin,
                (order, now) -> check.unanswered(order, false, now),
                check::unpaid,
                (order, now) -> order.pay(new Payment("late ' \" \\ 🍵"), now),
                (order, now) -> order.pay(new Payment("🍵".repeat(128)), now));

        for (Decision<Order> step : life) {
            OrderChange changed = orders().change("A|1", step).orElseThrow();

            assertThat(changed.change().alters()).isTrue();
            assertThat(orders().find(List.of("A|1")))
                    .containsExactly(new PlacedOrder(changed.change().after(), placed.terms()));
        }
    }

    @Test
    default void addsOnlyNewIdsAndTellsCaseApart() {
        PlacedOrder first = SampleOrders.placed("a", now(), HOUR);
        PlacedOrder upper = SampleOrders.placed("A", now(), HOUR);
        orders().addIfAbsent(List.of(first));

        List<Optional<PlacedOrder>> earlier = orders().addIfAbsent(List.of(
                upper,
                SampleOrders.placed("a", now(), Duration.ofDays(1)),
                SampleOrders.placed("A", now(), Duration.ofDays(2))));

        assertThat(earlier).containsExactly(Optional.empty(), Optional.of(first), Optional.of(upper));
    }

    @Test
    default void racingCallsCreateAndEndEachOrderOnce() {
        AtomicInteger created = new AtomicInteger();
        List<String> ids = IntStream.range(0, 60).mapToObj(i -> "r" + i).toList();

        together(
                8,
                n -> ids.forEach(id -> {
                    if (orders().addIfAbsent(List.of(SampleOrders.placed(id, now(), Duration.ZERO)))
                            .get(0)
                            .isEmpty()) {
                        created.incrementAndGet();
                    }
                    if (n % 2 == 0) {
                        orders().changeSkippingLocked(List.of(id), TIME_OUT);
                    } else {
                        orders().change(id, (order, now) -> order.pay(new Payment("payment"), now));
                    }
                }));

        assertThat(created).hasValue(60);
        assertThat(subject().events().get().stream()
                        .filter(event -> event.detail() instanceof EventDetail.Plain)
                        .map(event -> ((Event.OfOrder) event).order().order().id()))
                .containsExactlyInAnyOrderElementsOf(ids);
    }

    @Test
    default void anUnknownOrderCannotBeChanged() {
        assertThat(orders().change("unknown", (order, now) -> order.cancel(null, now)))
                .isEmpty();
    }

    @Test
    default void aDecisionThatThrowsCommitsNothing() {
        List<String> ids = place("o", 600, Duration.ZERO);

        assertThatThrownBy(() -> orders().changeSkippingLocked(ids, (order, now) -> {
                    if (order.id().equals("o99")) {
                        throw new IllegalStateException("the last in order");
                    }
                    return TIME_OUT.decide(order, now);
                }))
                .hasMessage("the last in order");

        assertThat(orders().find(ids))
                .hasSize(600)
                .allMatch(placed -> placed.order().status() == OrderStatus.PENDING);
        assertThat(subject().events().get()).isEmpty();
    }

    @Test
    default void postponingMovesOnlyTheAlarm() {
        place("o", 1, Duration.ZERO);
        Instant later = now().plus(HOUR);

        orders().postpone("o0", later);

        assertThat(alarms().soonest(EnumSet.allOf(AlarmKind.class))).containsEntry(AlarmKind.DEADLINE, later);
        assertThat(orders().find(List.of("o0")).get(0).order().expiresAt()).isBefore(later);
    }

    @Test
    default void scansAlarmsSoonestFirst() {
        assertThat(alarms().soonest(EnumSet.allOf(AlarmKind.class))).isEmpty();
        List<String> due = place("due", 1_200, Duration.ZERO);
        place("later", 3, HOUR);

        AlarmSource.Scan scan = alarms().scan(AlarmKind.DEADLINE, null);
        List<Alarm> scanned = new ArrayList<>(scan.next(now(), 1_000));
        scanned.addAll(scan.next(now(), 1_000));

        assertThat(scanned).extracting(alarm -> alarm.key().id()).containsExactlyInAnyOrderElementsOf(due);
        assertThat(scan.next(Instant.MAX, 10)).hasSize(3);
        assertThat(alarms().soonest(EnumSet.allOf(AlarmKind.class)))
                .isEqualTo(Map.of(AlarmKind.DEADLINE, scanned.get(0).at()));
        assertThat(alarms().soonest(EnumSet.of(AlarmKind.DEADLINE, AlarmKind.TIMER)))
                .isEqualTo(Map.of(AlarmKind.DEADLINE, scanned.get(0).at()));
        assertThat(alarms().soonest(EnumSet.of(AlarmKind.TIMER))).isEmpty();
    }

    @Test
    default void anEventKeepsThePayloadThatTheTimerHadWhenItFired() {
        TimerId id = new TimerId("welcome", "u1");
        timers().addIfAbsent(Timer.pending(id, new Deadline.At(now()), new JsonObject("{\"a\":\"\\\"\"}"), now()));
        timers().changeSkippingLocked(List.of(id.path()), (timer, now) -> timer.onAlarm(POLLING, now));
        Timer fired = timers().find(id).orElseThrow();

        Timer anew = timers().change(
                        id, (timer, now) -> timer.reset(new Deadline.After(HOUR), new JsonObject("{}"), null, now))
                .orElseThrow()
                .after();

        assertThat(fired.firedBy()).isEqualTo(POLLING);
        assertThat(timers().find(id)).contains(anew);
        assertThat(timers().addIfAbsent(fired)).isFalse();
        assertThat(subject().events().get())
                .extracting(event -> ((Event.OfTimer) event).timer())
                .containsExactly(fired);
    }

    @Test
    default void aPauseHoldsUntilItsEnd() {
        Pause open = new Pause(now(), null, HOUR);
        pauses().set(open);
        assertThat(pauses().current()).contains(open);

        Pause ended = new Pause(now().minus(HOUR), now(), null);
        pauses().set(ended);
        assertThat(pauses().current()).isEmpty();

        pauses().clear(new Pause(open.since(), now().plus(HOUR), null));
        assertThat(pauses().latest()).as("only that very pause is cleared").contains(ended);
        pauses().clear(ended);
        assertThat(pauses().latest()).isEmpty();
    }

    @Test
    default void ofPausesSetAtOnceTheLongestHolds() {
        Instant now = now();
        together(6, n -> pauses().setUnlessShorter(new Pause(now, now.plus(HOUR.multipliedBy(6 - n)), null)));
        assertThat(pauses().current()).map(Pause::until).contains(now.plus(HOUR.multipliedBy(6)));
    }

    @Test
    default void aPauseWithoutAnEndIsTheLongest() {
        Pause timed = new Pause(now(), now().plus(HOUR), null);
        assertThat(pauses().setUnlessShorter(timed)).isTrue();
        assertThat(pauses().setUnlessShorter(new Pause(now(), null, null))).isTrue();
        assertThat(pauses().setUnlessShorter(timed)).isFalse();
    }

    @Test
    default void anEventHoldsTheOrderAsOfThen() {
        place("o", 1, HOUR);
        OrderChange repriced = orders().change("o0", (order, now) -> order.reprice(new Money(5L, null), now))
                .orElseThrow();
        OrderChange cancelled =
                orders().change("o0", (order, now) -> order.cancel(null, now)).orElseThrow();
        orders().change("o0", (order, now) -> order.cancel(null, now));

        assertThat(subject().events().get())
                .extracting(event -> ((Event.OfOrder) event).order().order())
                .containsExactly(repriced.change().after(), cancelled.change().after());
        assertThat(alarms().soonest(EnumSet.allOf(AlarmKind.class))).isEmpty();
    }

    @Test
    default void aTimerHasAnAlarmUntilItEnds() {
        Timer timer = Timer.pending(new TimerId("welcome", "u1"), new Deadline.After(HOUR), null, now());
        assertThat(timers().change(timer.id(), Timer::cancel)).isEmpty();
        assertThat(timers().addIfAbsent(timer)).isTrue();

        Instant later = timer.fireAt().plus(HOUR);
        timers().postpone(timer.id().path(), later);
        assertThat(alarms().soonest(EnumSet.allOf(AlarmKind.class))).isEqualTo(Map.of(AlarmKind.TIMER, later));
        assertThat(timers().find(timer.id())).map(Timer::fireAt).contains(timer.fireAt());

        timers().change(timer.id(), Timer::cancel);
        assertThat(alarms().soonest(EnumSet.allOf(AlarmKind.class))).isEmpty();
    }

    private OrderStore orders() {
        return subject().orders();
    }

    private TimerStore timers() {
        return subject().timers();
    }

    private PauseStore pauses() {
        return subject().pauses();
    }

    private AlarmSource alarms() {
        return subject().alarms();
    }

    private Instant now() {
        return subject().clock().instant();
    }

    private List<String> place(String prefix, int count, Duration timeout) {
        Instant now = now();
        List<String> ids = IntStream.range(0, count).mapToObj(i -> prefix + i).toList();
        orders().addIfAbsent(ids.stream()
                .map(id -> SampleOrders.placed(id, now, timeout))
                .toList());
        return ids;
    }

    private static void together(int threads, IntConsumer task) {
        IntStream.range(0, threads)
                .mapToObj(n -> CompletableFuture.runAsync(() -> task.accept(n), work -> new Thread(work).start()))
                .toList()
                .forEach(CompletableFuture::join);
    }
}

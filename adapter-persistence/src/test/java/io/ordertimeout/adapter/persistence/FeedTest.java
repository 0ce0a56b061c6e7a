package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.feed.FeedCursor;
import io.ordertimeout.application.feed.FeedPage;
import io.ordertimeout.domain.alarm.HealthIssue;
import io.ordertimeout.domain.change.EventDetail;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.domain.order.Payment;
import io.ordertimeout.domain.timer.Timer;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.domain.value.Money;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;

class FeedTest extends StoreTest {
    @Test
    void aReaderSeesEveryEventOnceWhileWritersCommitInAnyOrder() {
        AtomicInteger writing = new AtomicInteger(4);
        List<Event> seen = new ArrayList<>();

        together(5, n -> {
            if (n < 4) {
                IntStream.range(0, 15).forEach(round -> timedOut(n + "-" + round + "-", 1 + round % 3 * 20));
                writing.decrementAndGet();
                return;
            }
            FeedCursor cursor = null;
            for (boolean more = true; more; ) {
                more = writing.get() > 0;
                FeedPage.Events page = read(cursor, EventFilter.ALL, 17);
                more |= seen.addAll(page.items());
                cursor = page.next();
            }
        });

        assertThat(seen).hasSize(4 * 5 * (1 + 21 + 41)).isEqualTo(feed());
        assertThat(seen).extracting(Event::id).doesNotHaveDuplicates().noneMatch(id -> id.contains("."));
    }

    @Test
    void filtersPassOverWhatIsNotWantedAndStillFillThePage() {
        place("paid", 30, HOUR).forEach(id -> pay(id, "p"));
        fireTimer("other", "1");
        fireTimer("welcome", "1");
        timedOut("c", 2);

        FeedPage.Events timers = read(null, new EventFilter(Set.of(EventType.TIMER_FIRED), Set.of("welcome")), 5);
        FeedPage.Events cancelled = read(null, new EventFilter(Set.of(EventType.ORDER_CANCELLED), Set.of()), 1);

        assertThat(timers.items()).extracting(StoreTest::subjectOf).containsExactly("welcome/1");
        assertThat(timers.next().position()).isEqualTo(34);
        assertThat(cancelled.items()).extracting(StoreTest::subjectOf).containsExactly("c0");
        assertThat(stores.events().read(new FeedCursor(35, 0, null), EventFilter.ALL, 5))
                .isInstanceOf(FeedPage.Ahead.class);
    }

    @Test
    void anOrdersHistoryShowsItAsOfEachEvent() {
        List<String> ids = place("o", 3, HOUR);
        stores.orders().changeSkippingLocked(ids, (order, now) -> order.reschedule(new Deadline.At(now), now));
        stores.orders().changeSkippingLocked(ids, TIME_OUT);
        pay("o1", "late");
        List<Event> inFeed =
                feed().stream().filter(event -> subjectOf(event).equals("o1")).toList();

        List<Event> history = stores.events().ofOrder("o1").orElseThrow();

        assertThat(history).isEqualTo(inFeed);
        assertThat(history)
                .extracting(event -> ((Event.OfOrder) event).order().order().status())
                .containsExactly(OrderStatus.PENDING, OrderStatus.CANCELLED, OrderStatus.CANCELLED);
        assertThat(history.get(2).detail())
                .isEqualTo(new EventDetail.Refund(
                        "late", EventDetail.Refund.Reason.ORDER_CANCELLED, new Money(1999L, "CNY"), null));
        assertThat(stores.events().ofOrder("unknown")).isEmpty();
    }

    @Test
    void aTimersHistoryHasItsLatestFiringsAndNoOrders() {
        TimerId id = TimerId.ofPath("daily/0");
        stores.timers().addIfAbsent(Timer.pending(id, new Deadline.At(now()), null, now()));
        for (int firing = 0; firing < 3; firing++) {
            stores.timers().change(id, (timer, now) -> timer.reset(new Deadline.At(now), null, null, now));
            stores.timers().change(id, (timer, now) -> timer.onAlarm(POLLING, now));
        }
        stores.orders()
                .changeSkippingLocked(
                        place("daily/", 1, HOUR), (order, now) -> order.reschedule(new Deadline.At(now), now));
        List<Event> inFeed = feed();

        assertThat(inFeed).extracting(StoreTest::subjectOf).hasSize(4).containsOnly("daily/0");
        assertThat(stores.events().ofTimer(id, 2)).isEqualTo(inFeed.subList(1, 3));
        assertThat(stores.events().ofTimer(TimerId.ofPath("daily/1"), 2)).isEmpty();
    }

    @Test
    void aCommitOfSeveralTypesAndKindsIsReadWholeOrByFilter() {
        List<String> paths = IntStream.range(0, 450)
                .mapToObj(i -> (i % 3 == 0 ? "rare/" : "common/") + i)
                .toList();
        paths.forEach(path ->
                stores.timers().addIfAbsent(Timer.pending(TimerId.ofPath(path), new Deadline.At(now()), null, now())));
        stores.timers().changeSkippingLocked(paths, (timer, now) -> timer.onAlarm(POLLING, now));
        stores.orders()
                .changeSkippingLocked(
                        place("o", 4, HOUR),
                        (order, now) ->
                                order.id().equals("o2") ? order.pay(new Payment("p"), now) : order.cancel(null, now));

        assertThat(feed())
                .extracting(Event::position)
                .isEqualTo(LongStream.rangeClosed(1, 454).boxed().toList());
        assertThat(read(null, new EventFilter(Set.of(), Set.of("rare")), 1_000).items())
                .hasSize(154)
                .isEqualTo(feed().stream()
                        .filter(event -> !subjectOf(event).startsWith("common/"))
                        .toList());
        assertThat(read(null, new EventFilter(Set.of(EventType.ORDER_PAID), Set.of()), 9)
                        .items())
                .extracting(StoreTest::subjectOf)
                .containsExactly("o2");
    }

    @Test
    void anEventWhoseOrderWasDeletedByHandDoesNotHoldUpTheFeed() {
        timedOut("o", 2);
        TestDatabase.sql(settings).update("DELETE FROM order_timeout_orders WHERE id = 'o0'");

        assertThat(feed()).extracting(StoreTest::subjectOf).containsExactly("o1");
    }

    @Test
    void anEventThatCannotBeReadIsSetAsideAndNamedUntilItIsRepaired() {
        subscribe(SHOP);
        timedOut("o", 3);
        String id = feed().get(1).id();
        JdbcTemplate sql = TestDatabase.sql(settings);
        sql.update("UPDATE order_timeout_orders SET remind_before = 'BY_HAND' WHERE id = 'o1'");

        assertThat(feed()).extracting(StoreTest::subjectOf).containsExactly("o0", "o2");
        assertThat(claim(10)).hasSize(2);
        assertThat(stores.healthCheck().issues())
                .singleElement()
                .extracting(HealthIssue::message)
                .asString()
                .contains(id, "BY_HAND");
        assertThat(stores.deliveryStore().replayAll(DeliveryStatus.DEAD, "shop"))
                .isOne();
        assertThat(claim(10)).isEmpty();

        sql.update("UPDATE order_timeout_orders SET remind_before = NULL");
        assertThat(stores.healthCheck().issues()).isEmpty();
        assertThat(stores.deliveryStore().replayAll(DeliveryStatus.DEAD, "shop"))
                .isOne();
        assertThat(claim(10)).extracting(leased -> leased.event().id()).containsExactly(id);
    }
}

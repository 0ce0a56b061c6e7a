package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.application.search.OrderCriteria;
import io.ordertimeout.application.search.OrderTotal;
import io.ordertimeout.application.search.Sort;
import io.ordertimeout.application.search.TimeRange;
import io.ordertimeout.application.search.TimerCriteria;
import io.ordertimeout.domain.change.Decision;
import io.ordertimeout.domain.order.CancelReason;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.domain.order.OrderTerms;
import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.domain.order.Reminders;
import io.ordertimeout.domain.timer.Timer;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.timer.TimerStatus;
import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.domain.value.Money;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each list is compared with what filtering and sorting every row in memory gives. */
class SearchTest extends StoreTest {
    private static final int ORDERS = 40;

    @Test
    void everyCombinationOfFilterAndSortListsTheRightOrdersInTheRightOrder() {
        List<PlacedOrder> all = ordersOfEveryState();
        List<Instant> closed = all.stream()
                .map(PlacedOrder::order)
                .filter(order -> order.status() != OrderStatus.PENDING)
                .map(order -> order.state().at())
                .sorted()
                .toList();
        for (OrderStatus status : orNull(OrderStatus.values())) {
            for (CancelReason reason : orNull(CancelReason.TIMEOUT, CancelReason.REQUESTED)) {
                for (String customer : orNull("c'1")) {
                    for (TimeRange range : List.of(
                            TimeRange.ALL, TimeRange.of("from", closed.get(3), "to", closed.get(closed.size() - 3)))) {
                        for (Sort sort : Sort.values()) {
                            OrderCriteria criteria = new OrderCriteria(status, customer, reason, range, sort);
                            assertThat(allPages(cursor -> stores.orderSearch().list(criteria, cursor, 7)))
                                    .as(criteria.toString())
                                    .containsExactlyElementsOf(all.stream()
                                            .filter(criteria::matches)
                                            .sorted(orderOf(criteria))
                                            .toList());
                        }
                    }
                }
            }
        }
    }

    @Test
    void theListByDeadlineFollowsAnOrderThatAwaitsAReminder() {
        stores.orders()
                .addIfAbsent(List.of(
                        order("day", now(), Duration.ofHours(24), true, null),
                        order("hour", now(), HOUR, false, null)));
        assertThat(pending(Sort.DEADLINE)).containsExactly("hour", "day");

        change("day", (order, now) -> order.reschedule(new Deadline.After(Duration.ofMinutes(30)), now));
        assertThat(pending(Sort.DEADLINE)).containsExactly("day", "hour");
        assertThat(stores.orderSearch().countDue(TimeRange.ALL, now().plus(HOUR)))
                .isEqualTo(2);

        pay("day", "p1");
        assertThat(stores.orderSearch().countDue(TimeRange.ALL, now().plus(HOUR)))
                .isEqualTo(1);
    }

    @Test
    void anOrderThatWasPlacedOverdueCountsByItsDeadlineAndNotByItsPlacing() {
        Instant placed = now();
        OrderTerms terms = new OrderTerms(
                "imported", new Deadline.At(placed.minus(HOUR)), Reminders.NONE, null, Money.UNSTATED, null);
        stores.orders().addIfAbsent(List.of(new PlacedOrder(Order.place(terms, HOUR, placed), terms)));
        long pauseStart = placed.minusSeconds(60).toEpochMilli();

        assertThat(stores.orderSearch().countDue(new TimeRange(Long.MIN_VALUE, pauseStart), now()))
                .isOne();
        assertThat(stores.orderSearch().countDue(new TimeRange(pauseStart, Long.MAX_VALUE), now()))
                .isZero();
    }

    @Test
    void aPendingOrderIsFoundBehindManyNewerOnesThatHaveEnded() {
        stores.orders().addIfAbsent(List.of(order("old", now().minus(HOUR), Duration.ofDays(1), false, null)));
        timedOut("a", 600);
        timedOut("b", 600);
        assertThat(pending(Sort.NEWEST)).containsExactly("old");
    }

    @Test
    void manyPendingOrdersAreListedInOrderBehindNewerOnesThatHaveEnded() {
        Instant old = now().minus(HOUR);
        List<PlacedOrder> waiting = IntStream.range(0, 120)
                .mapToObj(i -> order("old" + i, old.minusSeconds(i), Duration.ofDays(1), false, null))
                .toList();
        stores.orders().addIfAbsent(waiting);
        timedOut("a", 20);
        assertThat(pending(Sort.NEWEST))
                .containsExactlyElementsOf(
                        waiting.stream().map(placed -> placed.order().id()).toList());
    }

    @Test
    void totalsAreExactBeyondALongAndKeepToTheirRange() {
        Instant before = now();
        for (String id : List.of("a", "b")) {
            stores.orders()
                    .addIfAbsent(List.of(new PlacedOrder(
                            Order.place(terms(id, HOUR, false, null, Long.MAX_VALUE), HOUR, before),
                            terms(id, HOUR, false, null, Long.MAX_VALUE))));
            change(id, (order, now) -> order.cancel(null, now));
        }
        assertThat(stores.orderSearch().totals(TimeRange.of("from", before, "to", null)))
                .containsExactly(new OrderTotal(
                        OrderStatus.CANCELLED,
                        CancelReason.REQUESTED,
                        false,
                        "CNY",
                        2,
                        BigInteger.valueOf(Long.MAX_VALUE).multiply(BigInteger.TWO)));
        assertThat(stores.orderSearch().totals(TimeRange.of("from", null, "to", before)))
                .isEmpty();
    }

    @Test
    void everyCombinationListsTheRightTimers() {
        List<Timer> all = new ArrayList<>();
        for (int i = 0; i < 24; i++) {
            TimerId id = new TimerId(List.of("a", "a-b", "a0").get(i % 3), "k/" + i / 3);
            stores.timers()
                    .addIfAbsent(Timer.pending(id, new Deadline.After(HOUR.multipliedBy(1 + i * 7 % 5)), null, now()));
            if (i % 4 == 0) {
                stores.timers().change(id, Timer::cancel);
            }
            all.add(stores.timers().find(id).orElseThrow());
        }
        for (String kind : orNull("a", "none")) {
            for (String key : orNull("k/1")) {
                for (TimerStatus status : orNull(TimerStatus.values())) {
                    for (boolean byDeadline : List.of(false, true)) {
                        TimerCriteria criteria = new TimerCriteria(kind, key, status, byDeadline);
                        assertThat(allPages(cursor -> stores.timerSearch().list(criteria, cursor, 2)))
                                .as(criteria.toString())
                                .containsExactlyElementsOf(all.stream()
                                        .filter(timer -> (kind == null
                                                        || kind.equals(
                                                                timer.id().kind()))
                                                && (key == null
                                                        || key.equals(timer.id().key()))
                                                && criteria.allows(timer.status()))
                                        .sorted(Comparator.<Timer, Instant>comparing(
                                                        timer -> byDeadline ? timer.statusAt() : Instant.EPOCH)
                                                .thenComparing(
                                                        timer -> timer.id().path()))
                                        .toList());
                    }
                }
            }
        }
    }

    @Test
    void anEventIsFoundByItsIdAndByNoOther() {
        timedOut("a", 3);
        fireTimer("welcome", "u42");
        assertThat(feed()).hasSize(4).allSatisfy(event -> {
            assertThat(stores.events().find(event.id())).contains(event);
            assertThat(stores.events().find(event.id().replace("evt_", "evt_x")))
                    .isEmpty();
            assertThat(stores.events().find(event.id() + "999")).isEmpty();
        });
    }

    private List<PlacedOrder> ordersOfEveryState() {
        Instant start = now().minusSeconds(60);
        List<String> ids = IntStream.range(0, ORDERS).mapToObj(i -> "o" + i).toList();
        for (int i = 0; i < ORDERS; i++) {
            Duration timeout = i % 5 == 0 ? Duration.ofMillis(1) : HOUR.multipliedBy(1 + i * 7 % 11);
            stores.orders()
                    .addIfAbsent(List.of(order(
                            ids.get(i),
                            start.plusSeconds(i * 13 % 9),
                            timeout,
                            i % 2 == 0,
                            i % 3 == 0 ? null : "c'" + i % 3)));
            switch (i % 5) {
                case 0 -> change(ids.get(i), TIME_OUT);
                case 1 -> change(ids.get(i), (order, now) -> order.cancel(null, now));
                case 2 -> pay(ids.get(i), "p" + i);
                default -> {}
            }
        }
        return stores.orders().find(ids);
    }

    private static Comparator<PlacedOrder> orderOf(OrderCriteria criteria) {
        Comparator<PlacedOrder> ascending = Comparator.<PlacedOrder, Instant>comparing(
                        placed -> sortTime(criteria, placed.order()))
                .thenComparing(placed -> placed.order().id());
        return criteria.sort() == Sort.NEWEST ? ascending.reversed() : ascending;
    }

    private static Instant sortTime(OrderCriteria criteria, Order order) {
        boolean ofCustomer = criteria.customerId() != null;
        return switch (criteria.sort()) {
            case DEADLINE ->
                ofCustomer || order.status() == OrderStatus.PENDING
                        ? order.expiresAt()
                        : order.state().at();
            case NEWEST ->
                ofCustomer || criteria.allows(OrderStatus.PENDING)
                        ? order.createdAt()
                        : order.state().at();
            case DEFAULT ->
                ofCustomer
                        ? order.createdAt()
                        : criteria.equals(OrderCriteria.of(null))
                                ? Instant.EPOCH
                                : order.state().at();
        };
    }

    private List<String> pending(Sort sort) {
        return allPages(cursor -> stores.orderSearch()
                        .list(new OrderCriteria(OrderStatus.PENDING, null, null, TimeRange.ALL, sort), cursor, 1))
                .stream()
                .map(placed -> placed.order().id())
                .toList();
    }

    private void change(String id, Decision<Order> decision) {
        stores.orders().change(id, decision);
    }

    private static PlacedOrder order(String id, Instant placedAt, Duration timeout, boolean reminded, String customer) {
        OrderTerms terms = terms(id, timeout, reminded, customer, 100);
        return new PlacedOrder(Order.place(terms, HOUR, placedAt), terms);
    }

    private static OrderTerms terms(String id, Duration timeout, boolean reminded, String customer, long amount) {
        Reminders reminders =
                reminded ? new Reminders(List.of(Duration.ofMinutes(10), Duration.ofMinutes(1_430))) : Reminders.NONE;
        return new OrderTerms(id, new Deadline.After(timeout), reminders, customer, new Money(amount, "CNY"), null);
    }

    @SafeVarargs
    private static <T> List<T> orNull(T... values) {
        List<T> all = new ArrayList<>();
        all.add(null);
        for (T value : values) {
            all.add(value);
        }
        return all;
    }
}

package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.application.delivery.Outbox;
import io.ordertimeout.application.feed.FeedCursor;
import io.ordertimeout.application.search.OrderCriteria;
import io.ordertimeout.application.search.Sort;
import io.ordertimeout.application.search.TimeRange;
import io.ordertimeout.application.search.TimerCriteria;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.AlarmSource;
import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.order.CancelReason;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.domain.testing.SampleOrders;
import io.ordertimeout.domain.timer.Timer;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.timer.TimerStatus;
import io.ordertimeout.domain.value.Deadline;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** MariaDB and MySQL count the index entries that they read, which shows a query that sorts a whole state for one page. */
class IndexUseTest {

    private static final int ROWS = 900;

    static Stream<DatabaseProduct> products() {
        return DatabaseProduct.underTest().stream().filter(product -> product != DatabaseProduct.POSTGRESQL);
    }

    @ParameterizedTest
    @MethodSource("products")
    void aSmallPageReadsFewRows(DatabaseProduct product) {
        DatabaseSettings settings = product.shared().settings(product.shared().newSchema());
        try (SqlStores stores = TestDatabase.open(settings)) {
            fill(stores);
            AlarmSource.Scan scan = stores.alarms().scan(AlarmKind.DEADLINE, null);
            Map<String, Runnable> reads = Map.ofEntries(
                    Map.entry("soonest", () -> stores.alarms().soonest(EnumSet.allOf(AlarmKind.class))),
                    Map.entry("scan", () -> {
                        scan.next(Instant.MAX, 5);
                        scan.next(Instant.MAX, 5);
                    }),
                    Map.entry(
                            "orders",
                            () -> stores.orderSearch().list(OrderCriteria.of(OrderStatus.CANCELLED), null, 5)),
                    Map.entry(
                            "timers",
                            () -> stores.timerSearch().list(TimerCriteria.of("welcome", TimerStatus.PENDING), null, 5)),
                    Map.entry(
                            "newest",
                            () -> stores.orderSearch()
                                    .list(new OrderCriteria(null, null, null, TimeRange.ALL, Sort.NEWEST), null, 5)),
                    Map.entry(
                            "soonest orders",
                            () -> stores.orderSearch()
                                    .list(
                                            new OrderCriteria(
                                                    OrderStatus.PENDING, null, null, TimeRange.ALL, Sort.DEADLINE),
                                            null,
                                            5)),
                    Map.entry(
                            "a reason that none has",
                            () -> stores.orderSearch()
                                    .list(
                                            new OrderCriteria(
                                                    null, null, CancelReason.TIMEOUT, TimeRange.ALL, Sort.NEWEST),
                                            null,
                                            5)),
                    Map.entry(
                            "a key",
                            () -> stores.timerSearch().list(new TimerCriteria(null, "u77", null, true), null, 5)),
                    Map.entry(
                            "a kind that none has, by deadline",
                            () -> stores.timerSearch().list(new TimerCriteria("rare", null, null, true), null, 5)),
                    Map.entry(
                            "a kind by deadline",
                            () -> stores.timerSearch().list(new TimerCriteria("welcome", null, null, true), null, 5)),
                    Map.entry("feed", () -> stores.events().read(new FeedCursor(400, 0, null), EventFilter.ALL, 5)),
                    Map.entry(
                            "timer kinds",
                            () -> assertThat(stores.eventTopics().pendingTimerKinds())
                                    .containsExactly("welcome")),
                    Map.entry("history", () -> stores.events().ofOrder("ended7")),
                    Map.entry(
                            "due deliveries",
                            () -> stores.outbox()
                                    .claimDue(
                                            StoreTest.SHOP,
                                            new Outbox.Selection(Outbox.Pick.NEWEST, 5, 1, false, Set.of()))));

            assertThat(reads).allSatisfy((name, read) -> {
                long before = entriesRead(settings);
                read.run();
                assertThat(entriesRead(settings) - before)
                        .as(name)
                        .isLessThan(name.equals("due deliveries") ? 200 : 100);
            });
        }
    }

    private static void fill(SqlStores stores) {
        Instant now = stores.clock().instant();
        stores.receivers().subscribe(List.of(StoreTest.SHOP));
        for (String prefix : List.of("waiting", "ended")) {
            stores.orders()
                    .addIfAbsent(IntStream.range(0, ROWS)
                            .mapToObj(i -> SampleOrders.placed(prefix + i, now, StoreTest.HOUR))
                            .toList());
        }
        stores.orders()
                .changeSkippingLocked(
                        IntStream.range(0, ROWS).mapToObj(i -> "ended" + i).toList(),
                        (order, at) -> order.cancel(null, at));
        IntStream.range(0, 200)
                .forEach(i -> stores.timers()
                        .addIfAbsent(Timer.pending(
                                new TimerId("welcome", "u" + i), new Deadline.After(StoreTest.HOUR), null, now)));
        stores.events().number();
    }

    private static long entriesRead(DatabaseSettings settings) {
        return TestDatabase.sql(settings)
                .query(
                        "SHOW GLOBAL STATUS WHERE Variable_name IN ('Handler_read_next', 'Handler_read_prev')",
                        (row, n) -> row.getLong(2))
                .stream()
                .mapToLong(Long::longValue)
                .sum();
    }
}

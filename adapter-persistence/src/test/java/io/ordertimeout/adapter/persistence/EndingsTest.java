package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.application.search.OrderTotal;
import io.ordertimeout.application.search.TimeRange;
import io.ordertimeout.domain.change.Change;
import io.ordertimeout.domain.change.Decision;
import io.ordertimeout.domain.change.EventDetail;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.order.Note;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderStatus;
import io.ordertimeout.domain.order.OrderTerms;
import io.ordertimeout.domain.order.Payment;
import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.domain.order.Reminders;
import io.ordertimeout.domain.testing.SampleOrders;
import io.ordertimeout.domain.value.JsonObject;
import io.ordertimeout.domain.value.Money;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EndingsTest extends StoreTest {
    private static final JsonObject ALIPAY = new JsonObject("{\"channel\":\"alipay\"}");
    private static final JsonObject WECHAT = new JsonObject("{\"channel\":\"微信\"}");

    @Test
    void eachEventShowsTheOrderAsItWasThen() {
        OrderTerms unpriced = new OrderTerms("o", null, Reminders.NONE, null, Money.UNSTATED, null);
        stores.orders().addIfAbsent(List.of(new PlacedOrder(Order.place(unpriced, HOUR, now()), unpriced)));
        List<Change<Order>> changes = Stream.<Decision<Order>>of(
                        (order, now) -> order.extend(HOUR, now),
                        (order, now) -> order.pay(new Payment("p1", new Money(5L, "CNY"), ALIPAY), now),
                        (order, now) -> order.pay(new Payment("p2", Money.UNSTATED, WECHAT), now),
                        (order, now) -> order.requestRefund(Note.of("🍵".repeat(200)), now),
                        (order, now) -> order.pay(new Payment("p3"), now.plusMillis(1)))
                .map(decision ->
                        stores.orders().change("o", decision).orElseThrow().change())
                .toList();

        assertThat(feed())
                .extracting(
                        Event::detail, event -> ((Event.OfOrder) event).order().order())
                .containsExactlyElementsOf(changes.stream()
                        .map(change -> tuple(change.detail(), change.after().asInEvent(true)))
                        .toList());
        assertThat(changes.get(3).detail())
                .isEqualTo(new EventDetail.Refund(
                        "p1", EventDetail.Refund.Reason.REQUESTED, new Money(5L, "CNY"), ALIPAY));
        assertThat(TestDatabase.sql(settings)
                        .queryForMap(
                                "SELECT note, payment_metadata FROM order_timeout_orders_view WHERE refunded_at IS NOT NULL")
                        .values())
                .containsExactly("🍵".repeat(200), ALIPAY.text());
    }

    @Test
    void totalsShowRefundedOrdersApart() {
        place("o", 3, HOUR).forEach(id -> pay(id, "p"));
        stores.orders().change("o1", (order, now) -> order.requestRefund(null, now));

        assertThat(stores.orderSearch().totals(TimeRange.ALL))
                .extracting(OrderTotal::status, OrderTotal::refunded, OrderTotal::count)
                .containsExactly(tuple(OrderStatus.PAID, false, 2L), tuple(OrderStatus.PAID, true, 1L));
    }

    @Test
    void theViewGivesEachEndingItsIdAndPositionWhateverTheOrdersIds() {
        List<String> ids = List.of("a b", "b", "a", "A", "ab", "%", "茶🍵", "🍵");
        stores.orders()
                .addIfAbsent(ids.stream()
                        .map(id -> SampleOrders.placed(id, now(), Duration.ZERO))
                        .toList());
        stores.orders().changeSkippingLocked(ids, TIME_OUT);
        List<Event> events = feed();

        assertThat(TestDatabase.sql(settings)
                        .query(
                                "SELECT id, subject, feed_position FROM order_timeout_events_view ORDER BY feed_position",
                                (row, n) -> tuple(row.getString(1), row.getString(2), row.getLong(3))))
                .hasSize(ids.size())
                .isEqualTo(events.stream()
                        .map(event -> tuple(event.id(), subjectOf(event), event.position()))
                        .toList());
    }
}

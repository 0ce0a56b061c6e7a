package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.delivery.Outbox.Claim;
import io.ordertimeout.application.feed.FeedCursor;
import io.ordertimeout.application.feed.FeedPage;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderTerms;
import io.ordertimeout.domain.order.PlacedOrder;
import io.ordertimeout.domain.order.Reminders;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.value.Money;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PurgerTest extends StoreTest {
    @Test
    void deletesWhatIsFinishedAndOldAndOvertakesCursors() {
        List<String> old = timedOut("old", 1_100);
        fireTimer("welcome", "1");
        place("pending", 1, HOUR);
        FeedCursor slow = read(null, EventFilter.ALL, 1).next();
        FeedCursor caughtUp = read(null, EventFilter.ALL, 2_000).next();
        Instant cutoff = now();
        await().pollInterval(Duration.ofMillis(1)).until(() -> now().isAfter(cutoff));
        timedOut("young", 1);

        deleteBefore(cutoff);

        assertThat(stores.orders().find(old)).isEmpty();
        assertThat(stores.timers().find(new TimerId("welcome", "1"))).isEmpty();
        assertThat(stores.orders().find(List.of("pending0", "young0"))).hasSize(2);
        assertThat(feed()).extracting(StoreTest::subjectOf).containsExactly("young0");
        assertThat(read(caughtUp, EventFilter.ALL, 5).items()).hasSize(1);
        assertThat(stores.events().read(slow, EventFilter.ALL, 5)).isInstanceOf(FeedPage.Overtaken.class);
    }

    @Test
    void keepsEventsAndTheirOrdersUntilTheirWebhookHasThem() {
        subscribe(SHOP);
        timedOut("dead", 1);
        timedOut("received", 1);
        timedOut("untaken", 1);
        List<Event> events = feed();
        fail(claim(1), "HTTP 500", null);
        stores.outbox().delete(claim(1));

        deleteBefore(now());

        assertThat(stores.orders().find(List.of("dead0", "received0", "untaken0")))
                .extracting(placed -> placed.order().id())
                .containsExactlyInAnyOrder("dead0", "untaken0");
        assertThat(stores.events().ofOrder("dead0")).contains(List.of(events.get(0)));
        FeedPage.Events oldest = read(null, EventFilter.ALL, 1);
        assertThat(oldest.items()).containsExactly(events.get(0));
        assertThat(read(oldest.next(), EventFilter.ALL, 9).items()).containsExactly(events.get(2));

        stores.deliveryStore().replayAll(DeliveryStatus.DEAD, "shop");
        List<Claim> rest = claim(9);
        assertThat(rest).extracting(Claim::event).containsExactly(events.get(0), events.get(2));
        stores.outbox().delete(rest);
        deleteBefore(now());
        assertThat(feed()).isEmpty();
        assertThat(TestDatabase.sql(settings).queryForList("SELECT * FROM order_timeout_deliveries"))
                .isEmpty();
        OrderTerms other = new OrderTerms("dead0", null, Reminders.NONE, "someone else", Money.UNSTATED, null);
        assertThat(stores.orders().addIfAbsent(List.of(new PlacedOrder(Order.place(other, HOUR, now()), other))))
                .containsExactly(Optional.empty());
        assertThat(stores.events().ofOrder("dead0")).contains(List.of());
    }

    @Test
    void keepsAnOldOrderWhileItsLateRefundEventIsYoung() {
        timedOut("o", 1);
        Instant cutoff = now();
        await().pollInterval(Duration.ofMillis(1)).until(() -> now().isAfter(cutoff));
        pay("o0", "late");

        deleteBefore(cutoff);

        assertThat(stores.events().ofOrder("o0").orElseThrow())
                .extracting(event -> event.detail().type())
                .containsExactly(EventType.ORDER_REFUND_REQUIRED);
    }

    /** Several times over, since a pass that deletes nothing is followed by a rest, though its round goes on. */
    private void deleteBefore(Instant cutoff) {
        stores.events().number();
        for (int round = 0; round < 8; round++) {
            await().pollInterval(Duration.ofMillis(1))
                    .until(() -> !stores.purger().deleteSome(cutoff));
        }
    }
}

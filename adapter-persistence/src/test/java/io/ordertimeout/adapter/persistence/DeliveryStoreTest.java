package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.database.SchemaMode;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.adapter.persistence.testing.TestReceivers;
import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryId;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.delivery.DeliveryStore;
import io.ordertimeout.application.delivery.Outbox.Claim;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.event.EventFilter;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DeliveryStoreTest extends StoreTest {
    private static final EventFilter CANCELLATIONS = new EventFilter(Set.of(EventType.ORDER_CANCELLED), Set.of());

    @Test
    void deadDeliveriesAreListedReplayedOrDiscarded() {
        subscribe(SHOP);
        timedOut("o", 700);
        fail(claim(700), "HTTP 500", null);
        List<Event> events = feed();
        DeliveryStore store = stores.deliveryStore();

        assertThat(store.list(Set.of(DeliveryStatus.DEAD), idOf(1), 2).items())
                .containsExactly(
                        new Delivery(idOf(2), events.get(1).id(), DeliveryStatus.DEAD, 1, null, "HTTP 500"),
                        new Delivery(idOf(3), events.get(2).id(), DeliveryStatus.DEAD, 1, null, "HTTP 500"));
        assertThat(store.discardDead(idOf(1))).isTrue();
        assertThat(store.of(events.get(0))).extracting(Delivery::status).containsExactly(DeliveryStatus.DISCARDED);
        assertThat(store.replay(idOf(1))).isEmpty();
        assertThat(store.replay(idOf(2)).orElseThrow().attempts()).isZero();
        assertThat(store.discardDead(idOf(2))).isFalse();
        assertThat(backlogOf(SHOP)).isEqualTo(new DeliveryStore.Backlog(1, 1, 698));
        assertThat(store.replayAll(DeliveryStatus.DEAD, "shop")).isEqualTo(698);
        assertThat(claim(999)).hasSize(699);
    }

    @Test
    void aSuccessAfterAFailureKeepsItsHistoryAndAWebhookCanBeSentItAgain() {
        subscribe(SHOP);
        timedOut("o", 1);
        fail(claim(1), "HTTP 500", now());
        stores.outbox().delete(claim(1));
        Event event = feed().get(0);

        assertThat(stores.deliveryStore().of(event))
                .containsExactly(new Delivery(idOf(1), event.id(), DeliveryStatus.DELIVERED, 2, null, "HTTP 500"));
        assertThat(stores.deliveryStore().replay(idOf(1))).map(Delivery::status).contains(DeliveryStatus.RETRYING);
        stores.outbox().delete(claim(1));
        assertThat(stores.deliveryStore().of(event))
                .extracting(Delivery::status, Delivery::attempts)
                .containsExactly(tuple(DeliveryStatus.DELIVERED, 1));
    }

    @Test
    void replayingAllLeavesADeliveryThatIsDiscardedMeanwhile() {
        subscribe(SHOP);
        timedOut("o", 1);
        fail(claim(1), "HTTP 500", null);
        Event event = feed().get(0);
        // A replay reads the clock between finding its rows and changing them.
        AtomicBoolean opened = new AtomicBoolean();
        InstantSource discarding = () -> {
            if (opened.get()) {
                stores.deliveryStore().discardDead(idOf(1));
            }
            return now();
        };

        try (SqlStores other = SqlStores.open(
                settings.connect(), SchemaMode.MIGRATE, Optional.of(discarding.withZone(ZoneOffset.UTC)))) {
            opened.set(true);
            assertThat(other.deliveryStore().replayAll(DeliveryStatus.DEAD, "shop"))
                    .isZero();
        }

        assertThat(stores.deliveryStore().of(event))
                .extracting(Delivery::status)
                .containsExactly(DeliveryStatus.DISCARDED);
    }

    @Test
    void aReplayDuringTheLastAttemptOutlivesThatAttempt() {
        subscribe(SHOP);
        timedOut("o", 1);
        List<Claim> underWay = claim(1);
        List<Event> events = feed();

        stores.deliveryStore().replay(idOf(1));
        stores.outbox().save(List.of(underWay.get(0).row().leasedUntil(now().plus(HOUR))));
        fail(underWay, "HTTP 500", null);

        assertThat(claim(9)).extracting(Claim::event).isEqualTo(events);
    }

    @Test
    void aReceiversErrorIsThatOfItsNewestFailureUntilThatIsReplayed() {
        subscribe(SHOP);
        timedOut("a", 2);
        fail(claim(1), "HTTP 422", now().plus(HOUR));
        fail(claim(1), "connection refused", now().plus(HOUR));
        stores.events().number();

        assertThat(stores.deliveryStore().retryingError("shop")).contains("connection refused");
        stores.deliveryStore().replay(idOf(2));
        assertThat(stores.deliveryStore().retryingError("shop")).contains("HTTP 422");
        stores.deliveryStore().replayAll(DeliveryStatus.RETRYING, "shop");
        assertThat(stores.deliveryStore().retryingError("shop")).isEmpty();
    }

    @Test
    void noInstancePassesOverWhatTheNewestOrARunningOneWants() {

        subscribe(TestReceivers.webhook("shop", CANCELLATIONS));
        try (SqlStores newest = TestDatabase.open(settings)) {
            newest.receivers().subscribe(List.of(TestReceivers.webhook("shop", timers("review"))));
        }
        fireTimer("review", "u1");
        fireTimer("welcome", "u1");
        timedOut("o", 1);

        assertThat(claim(10)).extracting(claim -> subjectOf(claim.event())).containsExactly("review/u1", "o0");
    }

    @Test
    void anOlderFilterEndsWithItsInstance() {
        try (SqlStores older = TestDatabase.open(settings)) {
            older.receivers()
                    .subscribe(List.of(
                            TestReceivers.webhook("shop", timers("welcome")),
                            TestReceivers.webhook("mail", EventFilter.ALL)));
            subscribe(TestReceivers.webhook("shop", timers("review")));

            assertThat(stores.receivers().active())
                    .isEqualTo(Map.of("shop", timers("welcome", "review"), "mail", EventFilter.ALL));
        }

        assertThat(stores.receivers().active()).isEqualTo(Map.of("shop", timers("review")));
    }

    @Test
    void aReplaySinceSendsWhatFailedOrWasPassedOverAndNothingElse() {
        timedOut("tooOld", 1);
        Instant since = now().plusMillis(1);
        await().until(() -> now().isAfter(since));
        timedOut("passedOver", 1_100);
        subscribe(SHOP);
        fireTimer("unwanted", "u1");
        timedOut("o", 5);
        List<Claim> taken = claim(6);
        fail(List.of(taken.get(0), taken.get(2), taken.get(4)), "HTTP 500", null);
        stores.outbox().delete(List.of(taken.get(1)));
        fail(List.of(taken.get(3)), "HTTP 500", now().plus(HOUR));
        stores.deliveryStore().discardDead(idOf(feed().size() - 1));

        assertThat(stores.deliveryStore().replayMissed("shop", CANCELLATIONS, since))
                .isEqualTo(1_103);

        List<Claim> again =
                Stream.of(claim(999), claim(999)).flatMap(List::stream).toList();
        assertThat(again)
                .extracting(claim -> subjectOf(claim.event()))
                .hasSize(1_103)
                .contains("passedOver0", "passedOver1099", "o1", "o2", "o3");
        stores.outbox().delete(again);
        assertThat(stores.deliveryStore().replayMissed("shop", CANCELLATIONS, since))
                .isZero();
    }

    @Test
    void onlyAReceiverThatNoInstanceHasIsForgottenAndItsNameThenBeginsAnew() {
        subscribe(TestReceivers.webhook("mail", EventFilter.ALL));
        try (SqlStores other = TestDatabase.open(settings)) {
            other.receivers().subscribe(List.of(SHOP));
            timedOut("o", 3);
            fail(claim(1), "HTTP 500", now());
            stores.outbox().delete(claim(2));

            assertThat(stores.receivers().forget("shop")).isFalse();
            assertThat(backlogOf(SHOP).open()).isOne();
        }

        assertThat(stores.receivers().forget("shop")).isTrue();
        assertThat(stores.receivers().known()).doesNotContain("shop");
        subscribe(SHOP);
        assertThat(feed())
                .flatExtracting(stores.deliveryStore()::of)
                .extracting(delivery -> delivery.id().receiver())
                .containsExactly("mail", "mail", "mail");
    }

    private static DeliveryId idOf(long position) {
        return new DeliveryId(position, "shop");
    }

    private static EventFilter timers(String... kinds) {
        return new EventFilter(Set.of(EventType.TIMER_FIRED), Set.of(kinds));
    }
}

package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.database.SchemaMode;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryQueue;
import io.ordertimeout.application.delivery.DeliveryQueue.Leased;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.delivery.DeliveryStore;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.EventFilter;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DeliveryStoreTest extends StoreTest {
    @Test
    void aWebhookTakesEachEventSinceItWasFirstConfigured() {
        timedOut("before", 2);
        stores.deliveryQueue().register("shop");
        timedOut("after", 3);
        stores.deliveryQueue().register("shop");

        assertThat(takeNew(2, HOUR))
                .extracting(leased -> subjectOf(leased.event()))
                .containsExactly("after0", "after1");
        assertThat(takeNew(2, HOUR))
                .extracting(leased -> subjectOf(leased.event()))
                .containsExactly("after2");
        assertThat(stores.deliveryStore().position("shop")).isEqualTo(5);
        assertThat(stores.deliveryStore().countOpen("shop")).isEqualTo(3);
        assertThat(takeDue()).isEmpty();
    }

    @Test
    void aLeaseThatRunsOutGoesToOneOtherTakerAndALateFailureUndoesNoSuccess() {
        stores.deliveryQueue().register("shop");
        timedOut("o", 1);
        Leased frozen = takeNew(1, Duration.ZERO).get(0);

        List<Leased> takenOver = takeDue();
        assertThat(takenOver).extracting(Leased::event).containsExactly(frozen.event());
        assertThat(takeDue()).isEmpty();
        stores.deliveryQueue().save(List.of(takenOver.get(0).delivery().succeeded()));
        stores.deliveryQueue().save(List.of(frozen.delivery().failed("timeout", now())));

        assertThat(stores.deliveryStore().ofEvents(List.of(1L)))
                .extracting(Delivery::status)
                .containsExactly(DeliveryStatus.DELIVERED);
    }

    @Test
    void deadDeliveriesAreListedReplayedOrDiscarded() {
        stores.deliveryQueue().register("shop");
        timedOut("o", 700);
        List<Delivery> dead = takeNew(700, HOUR).stream()
                .map(leased -> leased.delivery().failed("HTTP 500", null))
                .toList();
        stores.deliveryQueue().save(dead);
        DeliveryStore log = stores.deliveryStore();

        assertThat(log.list(Set.of(DeliveryStatus.DEAD), dead.get(0).id(), 2).items())
                .isEqualTo(dead.subList(1, 3));
        assertThat(log.discardDead(dead.get(0).id())).isTrue();
        assertThat(log.replay(dead.get(0).id())).isEmpty();
        assertThat(log.replay(dead.get(1).id()).orElseThrow().attempts()).isZero();
        assertThat(log.countDead("shop")).isEqualTo(698);
        assertThat(log.replayDead("shop")).isEqualTo(698);
        assertThat(takeDue().size() + takeDue().size()).isEqualTo(699);
    }

    @Test
    void replayingAllLeavesADeliveryThatIsDiscardedMeanwhile() {
        stores.deliveryQueue().register("shop");
        timedOut("o", 1);
        Delivery dead = takeNew(1, HOUR).get(0).delivery().failed("HTTP 500", null);
        stores.deliveryQueue().save(List.of(dead));
        // A replay reads the clock between finding its rows and changing them.
        InstantSource discarding = () -> {
            stores.deliveryStore().discardDead(dead.id());
            return now();
        };

        try (SqlStores other = SqlStores.open(
                settings.connect(), SchemaMode.MIGRATE, Optional.of(discarding.withZone(ZoneOffset.UTC)))) {
            assertThat(other.deliveryStore().replayDead("shop")).isZero();
        }
        assertThat(stores.deliveryStore().ofEvents(List.of(1L)))
                .extracting(Delivery::status)
                .containsExactly(DeliveryStatus.DISCARDED);
    }

    @Test
    void aReplayDuringTheLastAttemptOutlivesThatAttempt() {
        stores.deliveryQueue().register("shop");
        timedOut("o", 1);
        Delivery underWay = takeNew(1, HOUR).get(0).delivery();

        stores.deliveryStore().replay(underWay.id());
        stores.deliveryQueue().save(List.of(underWay.dueAt(now().plus(HOUR))));
        stores.deliveryQueue().save(List.of(underWay.failed("HTTP 500", null)));

        assertThat(takeDue()).extracting(leased -> leased.delivery().id()).containsExactly(underWay.id());
    }

    @Test
    void noInstancePassesOverWhatTheNewestOrARunningOneWants() {
        EventFilter cancellations = new EventFilter(Set.of(EventType.ORDER_CANCELLED), Set.of());
        stores.receivers().subscribe("shop", cancellations);
        stores.deliveryQueue().register("shop");
        try (SqlStores newest = TestDatabase.open(settings)) {
            newest.receivers().subscribe("shop", timers("review"));
        }
        fireTimer("review", "u1");
        fireTimer("welcome", "u1");
        timedOut("o", 1);
        stores.events().number();

        assertThat(stores.deliveryQueue()
                        .takeNew("shop", new DeliveryQueue.Selection(cancellations, 10, 1, true), now())
                        .leased())
                .extracting(leased -> subjectOf(leased.event()))
                .containsExactly("review/u1", "o0");
    }

    @Test
    void anOlderFilterEndsWithItsInstance() {
        try (SqlStores older = TestDatabase.open(settings)) {
            older.receivers().subscribe("shop", timers("welcome"));
            older.receivers().subscribe("mail", EventFilter.ALL);
            stores.receivers().subscribe("shop", timers("review"));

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
        timedOut("passedOver", 600);
        stores.deliveryQueue().register("shop");
        fireTimer("unwanted", "u1");
        timedOut("o", 6);
        List<Delivery> taken = takeNew(5, HOUR).stream().map(Leased::delivery).toList();
        stores.deliveryQueue()
                .save(List.of(
                        taken.get(0).failed("HTTP 500", null),
                        taken.get(1).succeeded(),
                        taken.get(2).failed("HTTP 500", null),
                        taken.get(3).failed("HTTP 500", now().plus(HOUR))));
        EventFilter cancellations = new EventFilter(Set.of(EventType.ORDER_CANCELLED), Set.of());

        assertThat(stores.deliveryStore().replayMissed("shop", cancellations, since))
                .isEqualTo(602);

        assertThat(Stream.of(takeDue(), takeDue()).flatMap(List::stream))
                .allMatch(leased ->
                        leased.delivery().eventId().equals(leased.event().id()))
                .extracting(leased -> subjectOf(leased.event()))
                .hasSize(602)
                .contains("passedOver0", "passedOver599", "o1", "o2");
        assertThat(takeNew(5, HOUR))
                .extracting(leased -> subjectOf(leased.event()))
                .containsExactly("o4", "o5");
    }

    @Test
    void onlyAReceiverThatNoInstanceHasIsForgotten() {
        stores.deliveryQueue().register("shop");
        stores.deliveryQueue().register("mail");
        timedOut("o", 3);
        stores.deliveryQueue().save(List.of(takeNew(3, HOUR).get(0).delivery().succeeded()));
        stores.deliveryQueue().takeNew("mail", new DeliveryQueue.Selection(EventFilter.ALL, 3, 1, true), now());
        try (SqlStores other = TestDatabase.open(settings)) {
            other.receivers().subscribe("shop", EventFilter.ALL);
            assertThat(stores.receivers().forget("shop")).isFalse();
            assertThat(stores.deliveryStore().countOpen("shop")).isEqualTo(2);
        }

        assertThat(stores.receivers().forget("shop")).isTrue();

        assertThat(stores.receivers().known()).doesNotContain("shop");
        assertThat(stores.deliveryStore().ofEvents(List.of(1L, 2L, 3L)))
                .extracting(delivery -> delivery.id().receiver())
                .containsExactly("mail", "mail", "mail");
    }

    private static EventFilter timers(String... kinds) {
        return new EventFilter(Set.of(EventType.TIMER_FIRED), Set.of(kinds));
    }

    private List<Leased> takeNew(int limit, Duration lease) {
        stores.events().number();
        return stores.deliveryQueue()
                .takeNew("shop", new DeliveryQueue.Selection(EventFilter.ALL, limit, 1, true), now().plus(lease))
                .leased();
    }

    private List<Leased> takeDue() {
        return stores.deliveryQueue().takeDue("shop", 400, now().plus(HOUR));
    }
}

package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryId;
import io.ordertimeout.application.delivery.DeliveryQueue;
import io.ordertimeout.application.delivery.DeliveryQueue.Leased;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.event.EventFilter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DeliveryRangeTest extends StoreTest {
    private static final String HANDLER = "shop:order.cancelled";

    private static final EventFilter CANCELLATIONS = new EventFilter(Set.of(EventType.ORDER_CANCELLED), Set.of());

    @BeforeEach
    void register() {
        stores.deliveryQueue().register(HANDLER);
    }

    @Test
    void rangesFillListsExactlyAndNeverLeaveTheirBatch() {
        timedOut("a", 7);
        timedOut("b", 6);

        List<Leased> leased = takeNew(12, HOUR);

        assertThat(leased)
                .extracting(
                        each -> each.delivery().id().position(),
                        each -> each.events().size())
                .containsExactly(tuple(1L, 5), tuple(6L, 2), tuple(8L, 3), tuple(11L, 2));
        assertThat(leased.get(2).events())
                .extracting(event -> ((Event.OfOrderId) event).orderId())
                .containsExactly("b0", "b1", "b2");
        assertThat(stores.deliveryStore().countOpen(HANDLER)).isEqualTo(12);
    }

    @Test
    void aRangeIsMarkedOnceAndNoReplaySendsItsEventsAgain() {
        timedOut("a", 5);
        List<Delivery> range = List.of(takeNew(5, Duration.ZERO).get(0).delivery());

        assertThat(stores.deliveryQueue().markDone(range)).isTrue();

        assertThat(stores.deliveryQueue().markDone(range)).isFalse();
        stores.deliveryQueue().split(range);
        assertThat(stores.deliveryStore().replayMissed(HANDLER, EventFilter.ALL, Instant.EPOCH))
                .isZero();
        assertThat(stores.deliveryStore().replay(new DeliveryId(3, HANDLER)))
                .map(Delivery::status)
                .contains(DeliveryStatus.DELIVERED);
        assertThat(takeDue()).isEmpty();
        assertThat(stores.deliveryStore().ofEvents(List.of(4L)))
                .extracting(Delivery::status)
                .containsExactly(DeliveryStatus.DELIVERED);
    }

    @Test
    void aRangeWhoseLeaseRanOutIsTakenOverEventByEventAndItsFirstHolderCannotMarkIt() {
        timedOut("a", 5);
        Leased frozen = takeNew(5, Duration.ZERO).get(0);

        List<Leased> takenOver =
                Stream.of(takeDue(), takeDue()).flatMap(List::stream).toList();

        assertThat(takenOver)
                .extracting(each -> each.delivery().eventId())
                .containsExactlyElementsOf(
                        frozen.events().stream().map(Event::id).toList());
        assertThat(stores.deliveryQueue().markDone(List.of(frozen.delivery()))).isFalse();
        assertThat(stores.deliveryQueue()
                        .markDone(takenOver.stream().map(Leased::delivery).toList()))
                .isTrue();
        assertThat(stores.deliveryStore().countOpen(HANDLER)).isZero();
    }

    @Test
    void aPartCanBeMarkedOrFailedOnlyOnceItsRangeIsSplit() {
        timedOut("a", 5);
        Delivery range = takeNew(5, HOUR).get(0).delivery();
        Delivery first = range.partFor(1, range.eventId()).orElseThrow();

        stores.deliveryQueue().save(List.of(first.failed("broken", null)));
        assertThat(stores.deliveryQueue().markDone(List.of(first))).isFalse();
        assertThat(stores.deliveryStore().countOpen(HANDLER)).isEqualTo(5);

        stores.deliveryQueue().split(List.of(range));
        assertThat(stores.deliveryQueue().markDone(List.of(first))).isTrue();
        assertThat(stores.deliveryStore().countOpen(HANDLER)).isEqualTo(4);
        assertThat(takeDue()).isEmpty();
    }

    @Test
    void aDeliveryThatAHandlerHoldsLockedKeepsNoOtherFromItsRetry() throws SQLException {
        timedOut("a", 1);
        timedOut("b", 1);
        takeNew(2, Duration.ZERO);

        try (Connection handler = TestDatabase.sql(settings).getDataSource().getConnection();
                Statement statement = handler.createStatement()) {
            handler.setAutoCommit(false);
            statement.execute("SELECT attempts FROM order_timeout_deliveries WHERE feed_position = 1 AND receiver = '"
                    + HANDLER + "' FOR UPDATE");

            assertThat(stores.deliveryQueue().takeDue(HANDLER, 1, now().plus(HOUR)))
                    .extracting(each -> subjectOf(each.event()))
                    .containsExactly("b0");
        }
    }

    @Test
    void aRangeFromBeforeARestoreDoesNotMarkALongerOne() {
        timedOut("a", 5);
        Delivery taken = takeNew(5, HOUR).get(0).delivery();
        Delivery takenBack = Delivery.pending(taken.id(), taken.eventId(), 2, now());

        stores.deliveryQueue().split(List.of(takenBack));

        assertThat(stores.deliveryQueue().markDone(List.of(takenBack))).isFalse();
        assertThat(stores.deliveryQueue().markDone(List.of(taken))).isTrue();
    }

    @Test
    void anEventThatCannotBeReadDoesNotKeepItsRangeWhole() {
        timedOut("a", 5);
        takeNew(5, Duration.ZERO);
        TestDatabase.sql(settings)
                .update("UPDATE " + settings.tablePrefix() + "events SET state = 'NONSENSE' WHERE seq = 2");

        assertThat(Stream.of(takeDue(), takeDue()).flatMap(List::stream))
                .extracting(each -> subjectOf(each.event()))
                .containsExactly("a0", "a1", "a3", "a4");
        assertThat(stores.deliveryStore().countDead(HANDLER)).isEqualTo(1);
    }

    @Test
    void aReplayFindsARangeWhoseFirstEventWasDeleted() {
        timedOut("a", 5);
        stores.deliveryQueue().markDone(List.of(takeNew(5, HOUR).get(0).delivery()));
        TestDatabase.sql(settings).update("DELETE FROM " + settings.tablePrefix() + "events WHERE seq = 0");

        assertThat(stores.deliveryStore().replayMissed(HANDLER, EventFilter.ALL, Instant.EPOCH))
                .isZero();
    }

    private List<Leased> takeNew(int limit, Duration lease) {
        stores.events().number();
        return stores.deliveryQueue()
                .takeNew(HANDLER, new DeliveryQueue.Selection(CANCELLATIONS, limit, 5, false), now().plus(lease))
                .leased();
    }

    private List<Leased> takeDue() {
        return stores.deliveryQueue().takeDue(HANDLER, 400, now().plus(HOUR));
    }
}

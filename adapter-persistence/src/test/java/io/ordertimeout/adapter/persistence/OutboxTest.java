package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.ordertimeout.adapter.persistence.database.DatabaseAccess;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.adapter.persistence.testing.TestReceivers;
import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryId;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.delivery.DeliveryStore;
import io.ordertimeout.application.delivery.Outbox;
import io.ordertimeout.application.delivery.Outbox.Claim;
import io.ordertimeout.application.delivery.OutboxRow;
import io.ordertimeout.application.delivery.Receiver;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.event.EventFilter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

class OutboxTest extends StoreTest {
    private static final Receiver LISTS = TestReceivers.handlers("shop:order.cancelled", EventType.ORDER_CANCELLED, 5);

    @Test
    void eachReceiverThatWantsAnEventGetsARowAndAListGetsOneForMany() {
        timedOut("before", 2);
        subscribe(SHOP);
        stores.close();
        stores = TestDatabase.open(settings);
        subscribe(LISTS, TestReceivers.handlers("shop:order.paid", EventType.ORDER_PAID, 1));

        timedOut("a", 7);

        assertThat(
                        sql().queryForList(
                                        "SELECT receiver, event_count FROM order_timeout_outbox ORDER BY receiver DESC, event_key"))
                .extracting(row -> row.get("receiver"), row -> row.get("event_count"))
                .hasSize(9)
                .startsWith(tuple(LISTS.name(), 5), tuple(LISTS.name(), 2), tuple("shop", 1));
        assertThat(subjectsOf(claim(2))).containsExactly("a0", "a1");
        assertThat(stores.outbox().withDueRows(List.of("shop", "shop:order.paid")))
                .containsExactly("shop");
    }

    @Test
    void aWriterKnowsAtOnceOfAReceiverThatAnotherInstanceHasStartedWith() {
        timedOut("before", 1);
        try (SqlStores other = TestDatabase.open(settings)) {
            other.receivers().subscribe(List.of(SHOP));
        }
        timedOut("after", 1);

        assertThat(subjectsOf(claim(9))).containsExactly("after0");
    }

    @Test
    void newHandlersGetWhatHappenedSinceTheDatabaseWasOpenedOnce() {
        timedOut("starting", 2);
        subscribe(LISTS);
        timedOut("started", 1);

        List<Claim> claims = claimLists(9);

        assertThat(subjectsOf(claims)).containsExactly("starting0", "starting1", "started0");
        assertThat(stores.outbox().deleteAfter(claims, () -> {})).isTrue();
        assertThat(stores.deliveryStore().replayMissed(LISTS.name(), EventFilter.ALL, Instant.EPOCH))
                .isZero();
    }

    @Test
    void ownRowsAreLeasedAndHandedOverAndAFirstSuccessLeavesNoRow() {
        List<Claim> handed = new ArrayList<>();
        subscribe(SHOP);
        stores.outbox().handOver(List.of(SHOP), name -> true, handed::addAll);

        timedOut("a", 2);

        assertThat(claim(9)).isEmpty();
        List<Event> events = feed();
        assertThat(stores.outbox().withWholeEvents(handed))
                .extracting(Claim::event)
                .isEqualTo(events);
        assertThat(handed)
                .extracting(claim -> claim.event().id())
                .containsExactly(events.get(0).id(), events.get(1).id());
        stores.outbox().delete(handed);
        for (String table : List.of("outbox", "deliveries", "events")) {
            assertThat(sql().queryForList("SELECT * FROM order_timeout_" + table))
                    .as(table)
                    .isEmpty();
        }
        assertThat(stores.deliveryStore().of(events.get(1)))
                .containsExactly(new Delivery(
                        new DeliveryId(2, "shop"), events.get(1).id(), DeliveryStatus.DELIVERED, 1, null, null));
    }

    @Test
    void ownRowsForAReceiverWithNoRoomAreHandedOverAndDueAtOnce() {
        List<Claim> handed = new ArrayList<>();
        subscribe(SHOP);
        stores.outbox().handOver(List.of(SHOP), name -> false, handed::addAll);

        timedOut("a", 2);

        assertThat(handed).hasSize(2).noneMatch(claim -> claim.row().dueAt().isAfter(now()));
        assertThat(claim(9)).hasSize(2);
    }

    @Test
    void aRowThatAnotherInstanceHasClaimedIsNoLongerItsFirstHolders() {
        subscribe(LISTS);
        timedOut("a", 5);
        List<Claim> frozen = claimLists(1);
        stores.outbox().save(List.of(frozen.get(0).row().givenBack(now())));

        List<Claim> takenOver = claimLists(1);
        fail(frozen, "late", null);

        assertThat(stores.outbox().split(frozen)).isEmpty();
        assertThat(stores.outbox().deleteAfter(frozen, Assertions::fail)).isFalse();
        assertThat(backlogOf(LISTS)).isEqualTo(new DeliveryStore.Backlog(5, 0, 0));
        assertThat(stores.outbox().deleteAfter(takenOver, () -> {})).isTrue();
        assertThat(stores.outbox().deleteAfter(takenOver, Assertions::fail)).isFalse();
        assertThat(stores.deliveryStore().replayMissed(LISTS.name(), EventFilter.ALL, Instant.EPOCH))
                .isZero();
        assertThat(stores.deliveryStore().replay(new DeliveryId(3, LISTS.name())))
                .map(Delivery::status)
                .contains(DeliveryStatus.DELIVERED);
        assertThat(claimLists(1)).isEmpty();
    }

    @Test
    void aRangeIsCutToTheListsThatAreAskedForAndSplitWhenItFails() {
        subscribe(LISTS);
        timedOut("a", 5);

        List<Claim> cut =
                stores.outbox().claimDue(LISTS, new Outbox.Selection(Outbox.Pick.OLDEST, 2, 2, true, Set.of()));
        List<Claim> singles = stores.outbox().split(cut);

        assertThat(cut).extracting(claim -> claim.events().size()).containsExactly(2, 2);
        assertThat(singles).extracting(claim -> subjectOf(claim.event())).containsExactly("a0", "a1", "a2", "a3");
        assertThat(stores.outbox().deleteAfter(singles.subList(1, 4), () -> {})).isTrue();
        assertThat(subjectsOf(claimLists(9))).contains("a4").doesNotContain("a1", "a2", "a3");
        assertThat(backlogOf(LISTS).open()).isEqualTo(2);
    }

    @Test
    void afterTwoClaimsWithNoResultEventsAreClaimedOneAtATimeAndCounted() {
        subscribe(LISTS);
        timedOut("a", 5);
        for (int crashes = 0; crashes < 2; crashes++) {
            assertThat(subjectsOf(claimLists(1))).hasSize(5);
            sql().update("UPDATE order_timeout_outbox SET due_at = ?", now().toEpochMilli());
        }

        assertThat(stores.outbox().claimDue(LISTS, new Outbox.Selection(Outbox.Pick.OLDEST, 9, 5, false, Set.of())))
                .isEmpty();
        assertThat(claimLists(9))
                .extracting(claim -> claim.events().size(), claim -> claim.row().unfinishedTries())
                .containsExactly(tuple(1, 3));
    }

    @Test
    void aRowThatAHandlerHoldsLockedKeepsNoOtherWaiting() throws SQLException {
        subscribe(SHOP);
        timedOut("a", 2);
        OutboxRow locked = claim(1).get(0).row().givenBack(now().minusSeconds(1));
        stores.outbox().save(List.of(locked));
        long first = sql().queryForObject("SELECT MIN(event_key) FROM order_timeout_outbox", Long.class);
        try (Connection handler = sql().getDataSource().getConnection();
                Statement statement = handler.createStatement()) {
            handler.setAutoCommit(false);
            statement.execute("SELECT attempts FROM order_timeout_outbox WHERE receiver = 'shop' AND event_key = "
                    + first + " FOR UPDATE");

            assertThat(subjectsOf(claim(1))).containsExactly("a1");
            assertThat(stores.outbox().save(List.of(locked.failed("timeout", null))))
                    .containsExactly(locked.version());
        }
    }

    @Test
    void aHandlersTransactionLocksNoOtherRowAndNoGap() {
        assumeTrue(database.server() != null, "the embedded database runs one transaction at a time");
        DatabaseAccess access = DatabaseAccess.shared(sql().getDataSource(), DatabaseAccess.TABLE_PREFIX);
        TransactionTemplate shop = new TransactionTemplate(new JdbcTransactionManager(access.dataSource()));
        shop.setIsolationLevel(TransactionDefinition.ISOLATION_REPEATABLE_READ);
        subscribe(LISTS);
        timedOut("a", 15);
        List<Claim> claims = claimLists(9);

        try (SqlStores inShop = SqlStores.open(access)) {
            shop.executeWithoutResult(status -> {
                assertThat(inShop.outbox().deleteAfter(claims.subList(1, 3), () -> {}))
                        .isTrue();
                together(1, thread -> {
                    timedOut("b", 1);
                    assertThat(stores.outbox().save(List.of(claims.get(0).row())))
                            .isEmpty();
                });
            });
        }
        assertThat(backlogOf(LISTS).open()).isEqualTo(6);
    }

    @Test
    void theNewestCanBeClaimedFirstAndHeldRowsArePassedOver() {
        subscribe(SHOP);
        timedOut("a", 3);

        Claim newest = stores.outbox()
                .claimDue(SHOP, new Outbox.Selection(Outbox.Pick.NEWEST, 1, 1, false, Set.of()))
                .get(0);
        stores.outbox().save(List.of(newest.row().leasedUntil(now())));

        assertThat(subjectOf(newest.event())).isEqualTo("a2");
        assertThat(subjectsOf(stores.outbox()
                        .claimDue(
                                SHOP,
                                new Outbox.Selection(
                                        Outbox.Pick.RANDOM,
                                        9,
                                        1,
                                        false,
                                        Set.of(newest.row().version())))))
                .containsExactly("a0", "a1");
    }

    @Test
    void anEventThatCannotBeReadDoesNotHoldUpItsRange() {
        List<Claim> handed = new ArrayList<>();
        subscribe(LISTS);
        stores.outbox().handOver(List.of(LISTS), name -> true, handed::addAll);
        timedOut("a", 5);
        sql().update("DELETE FROM order_timeout_orders WHERE id = 'a2'");

        assertThat(subjectsOf(stores.outbox().withWholeEvents(handed))).containsExactly("a0", "a1", "a3", "a4");
        assertThat(backlogOf(LISTS)).isEqualTo(new DeliveryStore.Backlog(4, 0, 1));
    }

    private List<Claim> claimLists(int calls) {
        return TestReceivers.claim(stores.outbox(), LISTS, calls);
    }

    private static List<String> subjectsOf(List<Claim> claims) {
        return claims.stream()
                .flatMap(claim -> claim.events().stream())
                .map(StoreTest::subjectOf)
                .toList();
    }

    private JdbcTemplate sql() {
        return TestDatabase.sql(settings);
    }
}

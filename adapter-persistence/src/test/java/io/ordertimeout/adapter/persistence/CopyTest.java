package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ordertimeout.adapter.persistence.schema.SchemaScripts;
import io.ordertimeout.adapter.persistence.standalone.CannotCopyException;
import io.ordertimeout.adapter.persistence.standalone.CopyProgress;
import io.ordertimeout.adapter.persistence.standalone.DatabaseCopier;
import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.adapter.persistence.testing.TestReceivers;
import io.ordertimeout.application.delivery.DeliveryId;
import io.ordertimeout.application.feed.FeedCursor;
import io.ordertimeout.application.search.OrderCriteria;
import io.ordertimeout.application.search.TimerCriteria;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.order.Pause;
import io.ordertimeout.domain.testing.SampleOrders;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Copies from each database under test to each. */
class CopyTest extends StoreTest {

    private static final CopyProgress UNSEEN = (table, rows, total) -> {};

    @TempDir
    Path targets;

    @Test
    void movesEverythingAndTheTargetCarriesOn() {
        subscribe(TestReceivers.webhook("shop", new EventFilter(Set.of(EventType.ORDER_CANCELLED), Set.of())));
        stores.paymentChecks().require("jar");
        timedOut("late", 1_200);
        pay("late7", "退款 🍵");
        fireTimer("welcome", "u1");
        stores.orders().addIfAbsent(List.of(SampleOrders.placed("pending", now(), HOUR, Duration.ofMinutes(5))));
        stores.pauses().set(new Pause(now(), null, HOUR));
        stores.events().number();
        fail(claim(1), "HTTP 500", null);
        fail(claim(1), "HTTP 500", null);
        stores.deliveryStore().discardDead(new DeliveryId(1, "shop"));
        List<Object> before = everything();
        stores.close();

        for (TestDatabase kind : TestDatabase.all()) {
            DatabaseSettings target = kind.create(targets);
            List<String> progress = new ArrayList<>();

            assertThat(DatabaseCopier.copy(
                            settings, target, (table, rows, total) -> progress.add(table + " " + rows + "/" + total)))
                    .containsEntry("orders", 1_201L)
                    .containsEntry("events", 2L)
                    .containsEntry("outbox", 1_199L)
                    .containsEntry("timers", 1L)
                    .containsEntry("deliveries", 1L);

            assertThat(progress).containsSequence("orders 1000/1201", "orders 1201/1201");
            stores = TestDatabase.open(target);
            assertThat(everything()).as("on %s", kind).isEqualTo(before);
            timedOut("new", 1);
            assertThat(read(new FeedCursor(1_202, 0, null), EventFilter.ALL, 5).items())
                    .extracting(StoreTest::subjectOf)
                    .containsExactly("new0");
            stores.close();
        }
    }

    @Test
    void leavesOutOnlyTheTableThatDescribesRunningInstances() {
        stores.close();
        Set<String> copied = DatabaseCopier.copy(settings, DatabaseSettings.embedded(targets), UNSEEN)
                .keySet();

        assertThat(Pattern.compile("CREATE TABLE IF NOT EXISTS order_timeout_(\\w+)")
                        .matcher(new SchemaScripts(settings.dialect(), settings.tablePrefix()).all())
                        .results()
                        .map(table -> table.group(1))
                        .filter(table -> !copied.contains(table) && !table.equals("schema_history")))
                .containsExactlyInAnyOrder("instances");
    }

    @Test
    void refusesASourceWithoutTables() {
        assertThatThrownBy(() -> DatabaseCopier.copy(database.create(targets), settings, UNSEEN))
                .isInstanceOf(CannotCopyException.class)
                .hasMessageContaining("has no tables of order-timeout");
    }

    @Test
    void refusesATargetThatIsNotEmpty() {
        place("theirs", 1, HOUR);
        stores.close();
        DatabaseSettings source = DatabaseSettings.embedded(targets);
        TestDatabase.open(source).close();

        assertThatThrownBy(() -> DatabaseCopier.copy(source, settings, UNSEEN))
                .isInstanceOf(CannotCopyException.class)
                .hasMessageContaining("is not empty");

        stores = TestDatabase.open(settings);
        assertThat(stores.orders().find(List.of("theirs0"))).hasSize(1);
    }

    @Test
    @Tag("slow")
    void aCopyThatFailsLeavesATargetThatDoesNotStartAndCanBeCopiedToAgain() {
        place("o", 1_500, HOUR);
        stores.close();
        DatabaseSettings target = database.create(targets);
        assertThatThrownBy(() -> DatabaseCopier.copy(settings, target, (table, rows, total) -> {
                    throw new IllegalStateException("killed");
                }))
                .hasMessage("killed");

        assertThatThrownBy(() -> TestDatabase.open(target)).hasMessageContaining("a copy into it has not finished");

        DatabaseCopier.copy(settings, target, UNSEEN);
        stores = TestDatabase.open(target);
        assertThat(stores.backlogCounts().pendingOrders()).isEqualTo(1_500);
    }

    private List<Object> everything() {
        return List.of(
                stores.orderSearch().list(OrderCriteria.of(null), null, 5_000),
                stores.timerSearch().list(TimerCriteria.of(null, null), null, 9),
                feed(),
                stores.pauses().current(),
                stores.receivers().filters(),
                stores.paymentChecks().owners(),
                stores.deliveryStore().backlogs(),
                Set.copyOf(
                        feed().stream().limit(3).map(stores.deliveryStore()::of).toList()),
                stores.alarms().soonest(EnumSet.allOf(AlarmKind.class)));
    }
}

package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.persistence.testing.MariaDbServer;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.application.delivery.Delivery;
import io.ordertimeout.application.delivery.DeliveryStatus;
import io.ordertimeout.application.feed.FeedPage;
import io.ordertimeout.domain.alarm.AlarmKind;
import io.ordertimeout.domain.alarm.FiredBy;
import io.ordertimeout.domain.change.EventDetail;
import io.ordertimeout.domain.change.EventType;
import io.ordertimeout.domain.event.Event;
import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.order.CancelReason;
import io.ordertimeout.domain.order.Order;
import io.ordertimeout.domain.order.OrderState;
import io.ordertimeout.domain.order.OrderTerms;
import io.ordertimeout.domain.order.Reminders;
import io.ordertimeout.domain.value.Deadline;
import io.ordertimeout.domain.value.JsonObject;
import io.ordertimeout.domain.value.Money;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files under {@code release-1.0} were written by that release. They never change, and must always open whole. */
class ReleasedFormatTest {
    @Test
    void anH2File(@TempDir Path folder) throws IOException {
        try (InputStream file = new GZIPInputStream(released("order-timeout.mv.db.gz"))) {
            Files.copy(file, folder.resolve("order-timeout.mv.db"));
        }

        assertWhole(DatabaseSettings.embedded(folder));
    }

    @Test
    void aMariaDbDump() throws IOException {
        MariaDbServer server = MariaDbServer.shared();
        String schema = server.newSchema();
        try (InputStream dump = released("mariadb.sql")) {
            server.execute(schema + "?allowMultiQueries=true", new String(dump.readAllBytes(), StandardCharsets.UTF_8));
        }

        assertWhole(server.settings(schema));
    }

    private static void assertWhole(DatabaseSettings settings) {
        try (SqlStores stores = TestDatabase.open(settings)) {
            assertThat(stores.orders().find(List.of("pending")).get(0).terms())
                    .isEqualTo(new OrderTerms(
                            "pending",
                            new Deadline.After(Duration.ofDays(3650)),
                            new Reminders(List.of(Duration.ofHours(1))),
                            "顾客",
                            new Money(1999L, "CNY"),
                            new JsonObject("{\"price\":1.10}")));
            assertThat(stores.alarms().soonest(EnumSet.allOf(AlarmKind.class)))
                    .containsOnlyKeys(AlarmKind.REMINDER, AlarmKind.TIMER);
            Order late = stores.orders().find(List.of("late")).get(0).order();
            assertThat(late.state())
                    .isEqualTo(new OrderState.Cancelled(
                            late.state().at(), CancelReason.TIMEOUT, new FiredBy("delay-queue"), null));
            assertThat(late.refunds()).containsExactly("p2");

            List<Event> feed = ((FeedPage.Events) stores.events().read(null, EventFilter.ALL, 10)).items();
            assertThat(feed)
                    .extracting(Event::detail)
                    .containsExactly(
                            new EventDetail.Plain(EventType.ORDER_PAID),
                            new EventDetail.Plain(EventType.ORDER_RESCHEDULED),
                            new EventDetail.Plain(EventType.ORDER_CANCELLED),
                            new EventDetail.Refund("p2", EventDetail.Refund.Reason.ORDER_CANCELLED, late.price(), null),
                            new EventDetail.Plain(EventType.TIMER_FIRED));
            assertThat(((Event.OfOrder) feed.get(0)).order())
                    .isEqualTo(stores.orders().find(List.of("paid")).get(0));
            assertThat(((Event.OfTimer) feed.get(4)).timer().payload().text()).isEqualTo("{\"n\":1}");
            assertThat(stores.events().ofOrder("late")).contains(feed.subList(1, 4));
            assertThat(stores.deliveryStore()
                            .list(Set.of(DeliveryStatus.DEAD), null, 10)
                            .items())
                    .extracting(Delivery::eventId)
                    .isEqualTo(feed.stream().map(Event::id).toList());
            assertThat(stores.pauses().current()).isPresent();
        }
    }

    private static InputStream released(String name) {
        return ReleasedFormatTest.class.getResourceAsStream("/release-1.0/" + name);
    }
}

package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.ReplicatedDatabase;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.application.feed.FeedCursor;
import io.ordertimeout.application.feed.FeedPage;
import io.ordertimeout.domain.change.StoreUnavailableException;
import io.ordertimeout.domain.event.EventFilter;
import io.ordertimeout.domain.testing.SampleOrders;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** After a failover, one instance still reads from the old primary while another already writes to the new one. */
@Tag("slow")
class FailoverFeedTest {
    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_TEST)
    void theOldPrimaryDoesNotRefuseACursorFromTheNewOne(DatabaseProduct product) {
        try (ReplicatedDatabase database = new ReplicatedDatabase(product);
                SqlStores onOld = SqlStores.open(database.userSettings().connect())) {
            database.switchToReplica();
            try (SqlStores onNew = TestDatabase.open(database.userSettings())) {
                FeedCursor cursor = cursorAfterOneEvent(onNew);

                assertThatThrownBy(() -> onOld.events().read(cursor, EventFilter.ALL, 10))
                        .isInstanceOf(StoreUnavailableException.class)
                        .hasMessageContaining("read-only");
                assertThat(onNew.events().read(cursor, EventFilter.ALL, 10)).isInstanceOf(FeedPage.Events.class);
            }
        }
    }

    private static FeedCursor cursorAfterOneEvent(SqlStores stores) {
        stores.orders()
                .addIfAbsent(List.of(SampleOrders.placed("o", stores.clock().instant(), Duration.ZERO)));
        stores.orders().changeSkippingLocked(List.of("o"), StoreTest.TIME_OUT);
        stores.events().number();
        FeedPage.Events page = (FeedPage.Events) stores.events().read(null, EventFilter.ALL, 10);
        assertThat(page.items()).hasSize(1);
        return page.next();
    }
}

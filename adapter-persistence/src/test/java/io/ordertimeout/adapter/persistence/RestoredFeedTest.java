package io.ordertimeout.adapter.persistence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.application.delivery.Outbox.Claim;
import io.ordertimeout.application.feed.FeedCursor;
import io.ordertimeout.application.feed.FeedPage;
import io.ordertimeout.domain.event.EventFilter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;

/** The feed loses its last three events of five, as to a restore, and then grows past where it was. */
class RestoredFeedTest extends StoreTest {
    @Test
    void aReadersCursorFromAfterTheBackupIsRefusedAndOneFromBeforeGoesOn() {
        timedOut("kept", 2);
        String before = read(null, EventFilter.ALL, 10).next().text();
        timedOut("lost", 3);
        String after = read(null, EventFilter.ALL, 10).next().text();

        restoreAndGrow();

        assertThat(stores.events().read(FeedCursor.parse("after", after), EventFilter.ALL, 10))
                .isInstanceOf(FeedPage.Ahead.class);
        assertThat(read(FeedCursor.parse("after", before), EventFilter.ALL, 10).items())
                .hasSize(4);
    }

    @Test
    void theSuccessesOfLostEventsDoNotCountForThoseThatTakeTheirKeys() {
        timedOut("kept", 2);
        subscribe(SHOP);
        timedOut("lost", 3);
        List<Claim> underWay = claim(9);
        stores.events().number();

        restoreAndGrow();
        stores.outbox().delete(underWay);

        List<Claim> fresh = claim(9);
        assertThat(fresh).extracting(claim -> subjectOf(claim.event())).containsExactly("new0", "new1", "new2", "new3");
        assertThat(fresh.get(0).row().eventKey())
                .isEqualTo(underWay.get(0).row().eventKey());
    }

    private void restoreAndGrow() {
        JdbcTemplate sql = TestDatabase.sql(settings);
        sql.update("DELETE FROM order_timeout_outbox");
        sql.update("DELETE FROM order_timeout_event_batches WHERE last_position > 2");
        sql.execute(settings.dialect().restartIdentity("order_timeout_event_batches", 2));
        sql.update("UPDATE order_timeout_feed SET last_position = 2");
        Instant restored = now();
        await().pollInterval(Duration.ofMillis(1)).until(() -> now().isAfter(restored));
        timedOut("new", 4);
        stores.events().number();
    }
}

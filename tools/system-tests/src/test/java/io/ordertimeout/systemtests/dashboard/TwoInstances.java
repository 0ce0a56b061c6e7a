package io.ordertimeout.systemtests.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.adapter.web.client.testing.Receiver;
import io.ordertimeout.systemtests.testing.Api;
import io.ordertimeout.systemtests.testing.Service;
import java.time.Duration;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Two instances on one MariaDB, with a webhook. The page is served by one, and the shop calls the other, so all that
 * the page shows has come through the database. Each test starts on the overview, and fails if a script has failed.
 */
final class TwoInstances implements BeforeEachCallback, AfterEachCallback, AfterAllCallback {
    static final String KEY = "a-key-that-may-do-everything";
    static final String READ_ONLY_KEY = "a-key-that-may-only-look";

    final Receiver shop = Receiver.start();
    final DatabaseServer database = DatabaseProduct.MARIADB.shared();
    final String schema = database.newSchema();
    final Service shown;
    final Browser page;
    final Api api;
    private final Service other;

    TwoInstances(String retryDelays) {
        shown = launch(retryDelays);
        other = launch(retryDelays);
        page = new Browser();
        api = other.awaitReady().api().withHeader("Authorization", "Bearer " + KEY);
        page.signIn(shown.awaitReady().url(), KEY);
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        page.open(shown.url());
        page.awaitText("#setup", "MariaDB");
    }

    /** The browser also reports each refused call, which is no script error. */
    @Override
    public void afterEach(ExtensionContext context) {
        assertThat(page.complaints()).allMatch(line -> line.contains("Failed to load resource"));
    }

    @Override
    public void afterAll(ExtensionContext context) {
        page.close();
        shown.close();
        other.close();
        shop.close();
    }

    /** Waits until the endings of these orders or timers are delivered, and stores them as dead instead. That saves the hours until a last attempt. */
    void makeDead(String idPrefix, int events, String error) {
        JdbcTemplate sql = database.sql(schema);
        String keys =
                "SELECT SUBSTRING_INDEX(SUBSTRING_INDEX(id, '_', -2), '_', 1) * 1000 + SUBSTRING_INDEX(id, '_', -1)"
                        + " FROM order_timeout_events_view WHERE type IN ('order.cancelled', 'timer.fired') AND subject LIKE CONCAT(?, '%')";
        String open = "SELECT 1 FROM order_timeout_outbox WHERE receiver = 'shop' AND status <> 'DEAD'";
        await().atMost(Duration.ofMinutes(1))
                .until(() -> sql.queryForList(keys, idPrefix).size() == events
                        && sql.queryForList(open).isEmpty());
        for (long key : sql.queryForList(keys, Long.class, idPrefix)) {
            sql.update(
                    "INSERT INTO order_timeout_outbox (receiver, event_key, event_count, version, due_at, status, attempts, last_error)"
                            + " VALUES ('shop', ?, 1, ?, -1, 'DEAD', 1, ?)",
                    key,
                    key,
                    error);
        }
    }

    private Service launch(String retryDelays) {
        return new Service()
                .on(database, schema)
                .set("api-keys", KEY)
                .set("read-only-api-keys", READ_ONLY_KEY)
                .set("webhooks.shop.url", shop.url())
                .set("webhooks.shop.secret", Receiver.SECRET)
                .set("webhooks.shop.retry-delays", retryDelays)
                .launch();
    }
}

package io.ordertimeout.systemtests.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.ordertimeout.adapter.web.client.testing.Receiver;
import io.ordertimeout.systemtests.testing.Api;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import tools.jackson.databind.JsonNode;

/**
 * What a large database of format 2 holds, read from its tables, and the checks that an upgrade has kept it.
 *
 * @param unsent the ids of the events that the webhook {@code shop} is still to get a first time
 */
record Format2Contents(
        long orders,
        long paid,
        long events,
        String firstEvent,
        String lastEvent,
        List<String> dead,
        List<String> retrying,
        List<String> unsent) {

    private static final String EVENT_IDS =
            "SELECT e.id FROM order_timeout_event_batches b JOIN order_timeout_events e ON e.batch_id = b.id WHERE ";

    /** Retention must have deleted nothing, so that the positions run from 1 to the number of events. */
    static Format2Contents read(JdbcTemplate sql) {
        long events = count(sql, "events");
        long cursor =
                sql.queryForObject("SELECT feed_position FROM order_timeout_receivers WHERE name = 'shop'", Long.class);
        List<String> unsent = new ArrayList<>(sql.queryForList(
                "SELECT event_id FROM order_timeout_deliveries WHERE status = 'PENDING' AND receiver = 'shop'",
                String.class));
        unsent.addAll(sql.queryForList(
                EVENT_IDS + "b.last_position > ? AND b.last_position - b.event_count + e.seq >= ?",
                String.class,
                cursor,
                cursor));
        String ofBatch = EVENT_IDS + "b.last_position = ? AND e.seq = b.event_count - 1";
        return new Format2Contents(
                count(sql, "orders"),
                count(sql, "orders WHERE state = 'PAID'"),
                events,
                sql.queryForObject(ofBatch, String.class, 1),
                sql.queryForObject(ofBatch, String.class, events),
                deliveries(sql, "DEAD"),
                deliveries(sql, "RETRYING"),
                unsent);
    }

    void assertDeliveriesAreKept(Api api, Receiver shop) {
        await().atMost(Duration.ofMinutes(1)).until(() -> shop.calls().size() >= unsent.size());
        assertThat(deliveries(api, "DEAD")).isEqualTo(dead);
        assertThat(deliveries(api, "RETRYING")).isEqualTo(retrying);
        assertThat(shop.calls().stream().map(Receiver.Call::id).sorted().toList())
                .isEqualTo(unsent.stream().sorted().toList());
    }

    /** Pays one more order, whose event must follow the last. */
    void assertFeedKeepsItsEndsAndGoesOn(Api api) {
        assertThat(api.get("/v1/events?limit=1").expect(200).at("/items/0/id").asString())
                .isEqualTo(firstEvent);
        JsonNode end = api.get("/v1/events?after=" + (events - 1)).expect(200);
        assertThat(end.get("items"))
                .extracting(event -> event.get("id").asString())
                .containsExactly(lastEvent);
        Story.assertFeedGoesOn(api, end.get("next").asString());
    }

    /** After {@link #assertFeedKeepsItsEndsAndGoesOn}, so with one more paid order. */
    void assertViewsAreWhole(JdbcTemplate sql) {
        assertThat(numbers(
                        sql,
                        "SELECT COUNT(*), COUNT(CASE WHEN status = 'PAID' THEN 1 END) FROM order_timeout_orders_view"))
                .as("orders, and the paid ones")
                .containsExactly(orders + 1, paid + 1);
        long last = events + 1;
        assertThat(numbers(sql, "SELECT COUNT(*), SUM(feed_position) FROM order_timeout_events_view"))
                .as("events, and the sum of their positions")
                .containsExactly(last, last * (last + 1) / 2);
    }

    private static List<Long> numbers(JdbcTemplate sql, String query) {
        return sql.queryForObject(query, (row, n) -> List.of(row.getLong(1), row.getLong(2)));
    }

    private static long count(JdbcTemplate sql, String rows) {
        return sql.queryForObject("SELECT COUNT(*) FROM order_timeout_" + rows, Long.class);
    }

    private static List<String> deliveries(JdbcTemplate sql, String status) {
        return sql
                .queryForList(
                        "SELECT CONCAT_WS(' ', event_id, receiver, attempts, last_error) FROM order_timeout_deliveries WHERE status = ?",
                        String.class,
                        status)
                .stream()
                .sorted()
                .toList();
    }

    private static List<String> deliveries(Api api, String status) {
        return Story.list(api, "/v1/deliveries?limit=1000&status=" + status).stream()
                .map(delivery -> String.join(
                        " ",
                        delivery.get("eventId").asString(),
                        delivery.get("webhook").asString(),
                        delivery.get("attempts").asString(),
                        delivery.get("lastError").asString()))
                .sorted()
                .toList();
    }
}

package io.ordertimeout.benchmarks.parts;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.benchmarks.environment.Throughput;
import io.ordertimeout.benchmarks.http.CountingReceiver;
import io.ordertimeout.benchmarks.http.LoopbackClient;
import io.ordertimeout.benchmarks.product.RequestBodies;
import io.ordertimeout.benchmarks.product.TableRows;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * A small shop's data, made through the API, and its copies. Of every five orders three are pending, one is paid and
 * one has timed out; the five have one customer, and the first has a reminder. Of every five timers three are pending,
 * one is cancelled and one has fired.
 */
final class SeedData {
    static final int ROWS = 1_000;
    static final int GROUPS = ROWS / 5;

    private static final int REMINDED = 0;
    private static final int PAID = 3;
    private static final int TIMED_OUT = 4;
    /** The paid orders, the timed-out ones and the fired timers. */
    static final int EVENTS = 3 * GROUPS;

    /** An event is found by the end of its id, which is its batch and its place there. */
    private static final Pattern BATCH_IN_EVENT_ID = Pattern.compile("\\d+(?=_\\d+$)");

    private final Map<String, TableRows> tables = new HashMap<>();

    /** Reads the seed from a database that {@link #plant} has filled. */
    SeedData(JdbcTemplate sql) {
        Stream.of("orders", "order_terms", "reminded_orders", "timers", "event_batches", "events")
                .forEach(table -> tables.put(table, TableRows.read(sql, "order_timeout_" + table)));
    }

    static String id(int group, int member, int copy) {
        return "S" + (10_000 + 5 * group + member) + suffix(copy);
    }

    static String paidId(int group, int copy) {
        return id(group, PAID, copy);
    }

    static String customer(int group, int copy) {
        return "C" + (10_000 + group) + suffix(copy);
    }

    static void plant(LoopbackClient http, CountingReceiver receiver) {
        Throughput.perSecond(4, IntStream.range(0, ROWS).boxed(), n -> {
            int member = n % 5;
            String id = id(n / 5, member, 0);
            Instant deadline = Instant.now().plus(member == TIMED_OUT ? Duration.ZERO : Duration.ofDays(1));
            http.post(
                    "/v1/orders",
                    RequestBodies.order(new OrderToPlace(id, deadline, null), customer(n / 5, 0), member == REMINDED));
            http.call("PUT", "/v1/timers/welcome/" + id, "{\"fireAt\":\"" + deadline + "\"}");
            if (member == PAID) {
                http.post("/v1/orders/" + id + "/pay", RequestBodies.payment(id));
                http.call("DELETE", "/v1/timers/welcome/" + id, "");
            }
        });
        receiver.await(EVENTS);
        // Reading the feed gives the newest events their positions, which the copies count from.
        http.call("GET", "/v1/events?limit=1", "");
    }

    /** Adds copies of every row, which takes a fraction of the time that the API would. */
    void multiply(JdbcTemplate sql, int copies) {
        TableRows.Edit renamed = (id, copy) -> id + suffix(copy);
        Stream.of("reminded_orders", "timers")
                .forEach(table -> rows(table).copyEachInPlace(sql, copies, Map.of("id", renamed)));
        rows("order_terms").copyEachInPlace(sql, copies, Map.of("id", renamed, "customer_id", renamed));

        long lastBatch =
                requireNonNull(sql.queryForObject("SELECT MAX(id) FROM order_timeout_event_batches", Long.class));
        long lastPosition =
                requireNonNull(sql.queryForObject("SELECT last_position FROM order_timeout_feed", Long.class));
        TableRows.Edit later =
                (position, copy) -> ((Number) position).longValue() + lastPosition + (copy - 1L) * EVENTS;
        TableRows.Edit batch = (id, copy) -> ((Number) id).longValue() + copy * lastBatch;
        TableRows.Edit eventId = (id, copy) -> BATCH_IN_EVENT_ID
                .matcher(id.toString())
                .replaceFirst(original ->
                        batch.apply(Long.valueOf(original.group()), copy).toString());
        rows("orders")
                .copyEachInPlace(
                        sql,
                        copies,
                        Map.of(
                                "id",
                                renamed,
                                "end_batch",
                                (id, copy) -> ((Number) id).longValue() == 0 ? id : batch.apply(id, copy)));
        TableRows.Edit subjects = (ids, copy) -> ids.toString().replace("\t", suffix(copy) + "\t");
        rows("event_batches").append(sql, copies, Map.of("id", batch, "last_position", later, "subjects", subjects));
        rows("events").append(sql, copies, Map.of("batch_id", batch, "id", eventId, "subject", renamed));

        long end = lastPosition + (copies - 1L) * EVENTS;
        sql.update("UPDATE order_timeout_feed SET last_position = ?", end);

        if ("PostgreSQL"
                .equals(sql.execute(
                        (Connection connection) -> connection.getMetaData().getDatabaseProductName()))) {
            // PostgreSQL's sequence does not move past ids that were inserted explicitly.
            sql.execute(
                    "ALTER TABLE order_timeout_event_batches ALTER COLUMN id RESTART WITH " + (copies * lastBatch + 1));
        }
    }

    private TableRows rows(String table) {
        return requireNonNull(tables.get(table));
    }

    private static String suffix(int copy) {
        return copy == 0 ? "" : "-" + (100_000 + copy);
    }
}

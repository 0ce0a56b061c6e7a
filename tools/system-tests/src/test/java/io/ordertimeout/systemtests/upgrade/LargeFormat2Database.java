package io.ordertimeout.systemtests.upgrade;

import static java.util.stream.Collectors.joining;

import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Grows release 2.0's story by SQL. 95% of the new orders have ended. Of each hundred of those, 70 are paid, one to a batch, and 30
 * have timed out in one batch. Each has its event, and all but the newest have a delivery to the webhook {@code shop}.
 */
final class LargeFormat2Database {
    private static final int ROWS_AT_ONCE = 10_000;
    private static final Duration FAR = Duration.ofDays(365);

    private static final String ORDER_ID = "CONCAT('order-', 1000000000 + n)";
    private static final String IS_PAID = "MOD(n, 100) < 70";
    /** An event's place in its batch. */
    private static final String SEQ = "GREATEST(MOD(n, 100) - 70, 0)";

    private static final String TYPE = paidOrElse("'order.paid'", "'order.cancelled'");
    private static final String BATCH_SIZE = paidOrElse("1", "30");
    private static final String IS_DEAD = "MOD(n, 199) = 0";
    private static final String IS_RETRYING = "MOD(n, 199) = 1";
    private static final String IS_PENDING = "MOD(n, 1990) = 2";

    private final JdbcTemplate sql;
    private final int orders;
    private final int ended;
    private final int taken;
    private final long firstPosition;
    private final long firstBatch;
    private final long began = Instant.now().minus(Duration.ofHours(1)).toEpochMilli();

    // SQL for the nth new order.
    private final String createdAt;
    private final String endedAt;
    private final String batchId;
    private final String eventId;

    LargeFormat2Database(JdbcTemplate sql, int orders) {
        this.sql = sql;
        this.orders = orders;
        ended = (orders - orders / 20) / 100 * 100;
        taken = ended - orders / 200;
        firstPosition = sql.queryForObject("SELECT last_position + 1 FROM order_timeout_feed", Long.class);
        firstBatch = sql.queryForObject("SELECT MAX(id) + 1 FROM order_timeout_event_batches", Long.class);
        createdAt = "(%d + n)".formatted(began);
        endedAt = "(%s - %s + 900000)".formatted(createdAt, SEQ);
        batchId = "(%d + n - %s)".formatted(firstBatch, SEQ);
        eventId = "CONCAT('evt_mydqfzjf1gi4pefbgelbu_', %s, '_', %s)".formatted(batchId, SEQ);
    }

    void grow(TestDatabase database) {
        sql.execute("CREATE TABLE numbers (i INT PRIMARY KEY)");
        sql.execute("INSERT INTO numbers VALUES "
                + IntStream.range(0, ROWS_AT_ONCE).mapToObj(i -> "(" + i + ")").collect(joining(",")));
        addOrders();
        addEvents();
        addDeliveries();
        sql.execute("DROP TABLE numbers");
        // MariaDB and MySQL move the counter themselves.
        if (database.server() == null || database.server() == DatabaseProduct.POSTGRESQL) {
            sql.execute("ALTER TABLE order_timeout_event_batches ALTER COLUMN id RESTART WITH " + (firstBatch + ended));
        }
        // A database in use has statistics.
        if (database.server() == DatabaseProduct.POSTGRESQL) {
            sql.execute("ANALYZE");
        }
    }

    private void addOrders() {
        String table =
                "orders (id, created_at, amount, currency, state, state_at, expires_at, version, cancel_reason, fired_by, payment_id)";
        String common = String.join(", ", ORDER_ID, createdAt, "1999, 'CNY'");
        String deadline = createdAt + " + " + FAR.toMillis();
        insert(
                table,
                0,
                ended,
                "TRUE",
                List.of(
                        common,
                        paidOrElse("'PAID'", "'CANCELLED'"),
                        endedAt,
                        paidOrElse(deadline, endedAt),
                        "2",
                        paidOrElse("''", "'TIMEOUT'"),
                        paidOrElse("''", "'delay-queue'"),
                        paidOrElse("CONCAT('pi_', n)", "NULL")));
        insert(
                table,
                ended,
                orders,
                "TRUE",
                List.of(common, "'AWAITING_DEADLINE'", deadline, deadline, "1, '', '', NULL"));
        insert(
                "order_terms (id, created_at, requested_amount, requested_currency, requested_timeout, customer_id, metadata)",
                0,
                orders,
                "TRUE",
                List.of(common, "900000, CONCAT('u', 1000000 + FLOOR(n / 5)), '{\"sku\":\"tea\"}'"));
    }

    private void addEvents() {
        insert(
                "event_batches (id, last_position, type, event_count, created_at)",
                0,
                ended,
                SEQ + " = 0",
                List.of(batchId, (firstPosition - 1) + " + n + " + BATCH_SIZE, TYPE, BATCH_SIZE, endedAt));
        insert(
                "events (batch_id, seq, id, type, subject, created_at)",
                0,
                ended,
                "TRUE",
                List.of(batchId, SEQ, eventId, TYPE, ORDER_ID, endedAt));
        sql.update("UPDATE order_timeout_feed SET last_position = ?", firstPosition + ended - 1);
    }

    private void addDeliveries() {
        insert(
                "deliveries (feed_position, receiver, event_id, status, attempts, due_at, last_error)",
                0,
                taken,
                "TRUE",
                List.of(
                        firstPosition + " + n, 'shop'",
                        eventId,
                        byStatus("'DEAD'", "'RETRYING'", "'PENDING'", "'DELIVERED'"),
                        byStatus("9", "3", "0", "1"),
                        byStatus("NULL", Long.toString(began + FAR.toMillis()), endedAt, "NULL"),
                        byStatus("'HTTP 500'", "'HTTP 503'", "NULL", "NULL")));
        sql.update("UPDATE order_timeout_receivers SET feed_position = ?", firstPosition + taken - 1);
    }

    /** A row for each {@code n} of the range that meets the condition. H2 would hold one large statement's rows in memory. */
    private void insert(String table, int from, int to, String condition, List<String> values) {
        for (int first = from; first < to; first += ROWS_AT_ONCE) {
            sql.execute(
                    "INSERT INTO order_timeout_%s SELECT %s FROM (SELECT %d + i AS n FROM numbers) s WHERE n < %d AND %s"
                            .formatted(table, String.join(", ", values), first, to, condition));
        }
    }

    private static String paidOrElse(String paid, String timedOut) {
        return "CASE WHEN %s THEN %s ELSE %s END".formatted(IS_PAID, paid, timedOut);
    }

    private static String byStatus(String dead, String retrying, String pending, String delivered) {
        return "CASE WHEN %s THEN %s WHEN %s THEN %s WHEN %s THEN %s ELSE %s END"
                .formatted(IS_DEAD, dead, IS_RETRYING, retrying, IS_PENDING, pending, delivered);
    }
}

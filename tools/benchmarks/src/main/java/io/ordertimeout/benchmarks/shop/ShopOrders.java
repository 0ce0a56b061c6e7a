package io.ordertimeout.benchmarks.shop;

import io.ordertimeout.benchmarks.environment.TrialStorage;
import io.ordertimeout.benchmarks.probe.CommitLog;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * The shop's own tables. Each call joins the caller's transaction, or makes its own. It is not the shop of
 * {@code compare}, which also takes payments and keeps to SQL that H2 accepts.
 */
public final class ShopOrders {
    private final JdbcTemplate sql;
    private final TransactionTemplate transaction;
    private final CommitLog commits;
    private final AtomicLong calls = new AtomicLong(System.currentTimeMillis() * 1_000);

    public ShopOrders(JdbcTemplate sql, TransactionTemplate transaction, CommitLog commits) {
        this.sql = sql;
        this.transaction = transaction;
        this.commits = commits;
    }

    public static void createTables(TrialStorage storage) {
        storage.sql().execute("""
                CREATE TABLE shop_orders (id %s PRIMARY KEY, status VARCHAR(9) NOT NULL, deadline BIGINT NOT NULL,
                    closed_by BIGINT, metadata TEXT)""".formatted(storage.idType()));
        storage.sql().execute("CREATE INDEX shop_orders_due ON shop_orders (status, deadline)");
        storage.sql().execute("CREATE TABLE shop_events (id SERIAL PRIMARY KEY, order_id VARCHAR(64) NOT NULL)");
    }

    public void insert(List<OrderToPlace> orders) {
        sql.update(
                "INSERT INTO shop_orders (id, status, deadline, metadata) VALUES "
                        + repeat("(?, 'UNPAID', ?, ?)", orders),
                statement -> {
                    int index = 1;
                    for (OrderToPlace order : orders) {
                        statement.setString(index++, order.id());
                        statement.setLong(index++, order.expiresAt().toEpochMilli());
                        statement.setString(index++, order.metadata());
                    }
                });
    }

    public List<String> findDue(int limit) {
        return sql.query(
                "SELECT id FROM shop_orders WHERE status = 'UNPAID' AND deadline <= ? ORDER BY deadline LIMIT " + limit,
                (row, n) -> row.getString(1),
                System.currentTimeMillis());
    }

    public void cancel(String id) {
        cancel(List.of(id));
    }

    /** A conditional update, and an event row for each order that it changed. */
    public void cancel(List<String> ids) {
        transaction.executeWithoutResult(status -> {
            List<String> closed = close(ids);
            if (!closed.isEmpty()) {
                sql.update("INSERT INTO shop_events (order_id) VALUES " + repeat("(?)", closed), closed.toArray());
            }
            TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                @Override
                public void afterCommit() {
                    report(ids, closed);
                }
            });
        });
    }

    /** Reports the unchanged orders too, or the conditional update would hide a second delivery. */
    private void report(List<String> delivered, List<String> closed) {
        long now = System.currentTimeMillis();
        commits.add(closed, "shop", now);
        if (closed.size() < delivered.size()) {
            List<String> repeats = new ArrayList<>(delivered);
            closed.forEach(repeats::remove);
            commits.add(repeats, CommitLog.REPEAT, now);
        }
    }

    /** The condition is not on the status, whose index could lure the planner away from the primary key. */
    private List<String> close(List<String> ids) {
        Object[] values =
                Stream.concat(Stream.of(calls.incrementAndGet()), ids.stream()).toArray();
        String among = " AND id IN (" + repeat("?", ids) + ")";
        int changed = sql.update(
                "UPDATE shop_orders SET status = 'CANCELLED', closed_by = ? WHERE closed_by IS NULL" + among, values);
        // Fewer only if an order was delivered twice.
        return changed == ids.size()
                ? ids
                : sql.query(
                        "SELECT id FROM shop_orders WHERE closed_by = ?" + among, (row, n) -> row.getString(1), values);
    }

    private static String repeat(String marks, List<?> items) {
        return String.join(",", Collections.nCopies(items.size(), marks));
    }
}

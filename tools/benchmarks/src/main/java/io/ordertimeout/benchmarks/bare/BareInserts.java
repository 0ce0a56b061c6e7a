package io.ordertimeout.benchmarks.bare;

import com.zaxxer.hikari.HikariDataSource;
import io.ordertimeout.benchmarks.environment.TrialStorage;
import io.ordertimeout.benchmarks.product.Product;
import io.ordertimeout.benchmarks.product.ProductDatabase;
import io.ordertimeout.benchmarks.product.RequestBodies;
import io.ordertimeout.compare.measure.Contender.OrderToPlace;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the two rows that the product writes for each order, through the same driver, into its tables. */
public final class BareInserts implements AutoCloseable {
    private static final String ORDER =
            "INSERT INTO order_timeout_orders (id, state, state_at, created_at, expires_at, amount, currency)"
                    + " VALUES (?, 'AWAITING_DEADLINE', ?, ?, ?, ?, ?)";
    private static final String TERMS = """
            INSERT INTO order_timeout_order_terms (id, created_at, requested_expiry, customer_id, requested_amount, requested_currency, metadata)
            VALUES (?, ?, ?, ?, ?, ?, ?)""";

    private final HikariDataSource pool;

    public BareInserts(TrialStorage storage, int connections) {
        ProductDatabase.server(storage, Product.DEFAULT_BACKEND).createTables();
        pool = TrialStorage.pool(storage.bareUrl(), connections);
        pool.setAutoCommit(false);
    }

    /** One transaction. */
    public void insert(List<OrderToPlace> batch) {
        long now = System.currentTimeMillis();
        try (Connection connection = pool.getConnection();
                PreparedStatement orders = connection.prepareStatement(ORDER);
                PreparedStatement terms = connection.prepareStatement(TERMS)) {
            for (OrderToPlace order : batch) {
                long deadline = order.expiresAt().toEpochMilli();
                add(orders, order.id(), deadline, now, deadline, RequestBodies.AMOUNT, RequestBodies.CURRENCY);
                add(
                        terms,
                        order.id(),
                        now,
                        deadline,
                        RequestBodies.CUSTOMER,
                        RequestBodies.AMOUNT,
                        RequestBodies.CURRENCY,
                        order.metadata());
            }
            orders.executeBatch();
            terms.executeBatch();
            connection.commit();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        pool.close();
    }

    private static void add(PreparedStatement statement, @Nullable Object... values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        statement.addBatch();
    }
}

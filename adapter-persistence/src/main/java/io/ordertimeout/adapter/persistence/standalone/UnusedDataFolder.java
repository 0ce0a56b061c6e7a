package io.ordertimeout.adapter.persistence.standalone;

import static java.util.Objects.requireNonNull;

import io.ordertimeout.adapter.persistence.schema.format1.Format1Upgrade;
import io.ordertimeout.domain.order.OrderStore;
import io.ordertimeout.domain.timer.TimerId;
import io.ordertimeout.domain.timer.TimerStore;
import java.nio.file.Path;
import java.util.List;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Looks into an embedded database that the service no longer uses, without changing or upgrading it. */
public final class UnusedDataFolder {
    private static final int SAMPLE = 100;

    private UnusedDataFolder() {}

    /** Whether it has pending orders or timers that the stores in use do not know, as they would after a copy. */
    public static boolean hasPending(Path dataFolder, OrderStore orders, TimerStore timers) {
        if (!DatabaseSettings.isDataFolder(dataFolder)) {
            return false;
        }
        DatabaseSettings embedded = DatabaseSettings.embedded(dataFolder);
        SingleConnectionDataSource file = new SingleConnectionDataSource(
                embedded.url() + ";ACCESS_MODE_DATA=r",
                requireNonNull(embedded.username()),
                requireNonNull(embedded.password()),
                true);
        try (file) {
            JdbcTemplate sql = new JdbcTemplate(file);
            List<String> orderIds = pending(sql, embedded.tablePrefix() + "orders", Format1Upgrade.ORDER_IS_PENDING);
            return orders.find(orderIds).size() < orderIds.size()
                    || pending(sql, embedded.tablePrefix() + "timers", Format1Upgrade.TIMER_IS_PENDING).stream()
                            .anyMatch(id -> timers.find(TimerId.ofPath(id)).isEmpty());
        } catch (DataAccessException e) {
            // Another instance is running on it, and so takes care of its orders; or it has no tables.
            return false;
        }
    }

    private static List<String> pending(JdbcTemplate sql, String table, String inFormat1) {
        try {
            return sql.queryForList(
                    "SELECT id FROM " + table + "_view WHERE status = 'PENDING' LIMIT " + SAMPLE, String.class);
        } catch (BadSqlGrammarException noView) {
            return sql.queryForList(
                    "SELECT id FROM " + table + " WHERE " + inFormat1 + " LIMIT " + SAMPLE, String.class);
        }
    }
}
